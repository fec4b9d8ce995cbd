//! Python behaves as it does natively.

use std::thread;

use crate::guest::{assert_raised, passes, program, run, value_raised_by};

#[test]
fn deep_recursion_works() {
    passes(
        "
        import functools, sys
        def depth(n): return n and depth(n - 1) + 1
        assert depth(900) == 900
        sys.setrecursionlimit(200_000)
        assert depth(100_000) == 100_000

        @functools.cache
        def cached(n): return n and cached(n - 1) + 1
        assert cached(2000) == 2000",
    );
}

#[test]
fn a_long_linked_list_is_freed_even_from_a_small_host_thread() {
    let source = "
        class Node:
            def __init__(self, rest): self.rest = rest
        head = None
        for _ in range(100_000): head = Node(head)
        del head";
    thread::Builder::new().stack_size(1 << 20).spawn(|| passes(source)).unwrap().join().unwrap();
}

#[test]
fn endless_recursion_is_a_recursion_error() {
    for source in [
        "pass\ndef f(n): return f(n + 1)\nf(0)",
        "import functools\nf = functools.cache(lambda n: f(n + 1))\nf(0)",
        "class A:\n    def __repr__(self): return repr(self)\nrepr(A())",
        "class A:\n    def __getattr__(self, name): return self.other\nA().x",
        "class A:\n    def __init__(self): A()\nA()",
        "pass\ndef f(n): return sorted([1], key=f)\nf(0)",
    ] {
        assert_raised(&run(program(source)), "RecursionError", 2);
    }
}

#[test]
fn asyncio_runs_tasks_in_the_order_of_their_timers() {
    passes(
        "
        import asyncio, pytest
        woken = []
        async def wake(hours):
            await asyncio.sleep(hours * 3600)
            woken.append(hours)
            return hours
        async def main():
            with pytest.raises(TimeoutError): await asyncio.wait_for(wake(9), 1)
            return await asyncio.gather(wake(3), wake(1), wake(2))
        assert asyncio.run(main()) == [3, 1, 2] and woken == [1, 2, 3]
        assert asyncio.run(wake(0)) == 0",
    );
}

#[test]
fn sleeping_moves_the_clocks_and_does_not_wait() {
    passes(
        "
        import time
        year = 365 * 24 * 3600
        clocks = time.time, time.monotonic, time.perf_counter
        before = [clock() for clock in clocks]
        time.sleep(year)
        assert all(year <= clock() - start < year + 1 for clock, start in zip(clocks, before))

        end = time.time() + 1
        while time.time() < end: pass",
    );
}

#[test]
fn chance_repeats_from_run_to_run() {
    let source = "
        import os, random, secrets, uuid
        draws = [random.random, random.Random().random, lambda: os.urandom(8), secrets.token_hex, uuid.uuid4]
        pairs = [(draw(), draw()) for draw in draws]
        assert all(first != second for first, second in pairs)
        raise Exception(repr([first for first, _ in pairs]))";
    assert_eq!(value_raised_by(source), value_raised_by(source));
}

#[test]
fn a_seed_gives_the_numbers_of_native_python() {
    passes(
        "import random\nrandom.seed(42)\nassert (random.random(), random.randint(1, 100)) == (0.6394267984578837, 4)",
    );
}

#[test]
fn the_standard_library_imports_at_any_time() {
    passes(
        r"
        import calendar, csv, decimal, fractions, hashlib, heapq, pickle, statistics, unicodedata, xml.dom.minidom
        assert statistics.mean([fractions.Fraction(1, 3), 1]) == fractions.Fraction(2, 3)
        assert hashlib.sha256(b'').hexdigest().startswith('e3b0c442')
        assert '作业'.encode('gbk') == b'\xd7\xf7\xd2\xb5'
        assert xml.dom.minidom.parseString('<a>b</a>').firstChild.tagName == 'a'",
    );
}
