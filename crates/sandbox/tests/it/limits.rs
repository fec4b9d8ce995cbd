use std::thread;
use std::time::Duration;

use testpilot_sandbox::{Halt, Limits};

use crate::guest::{End, assert_raised, finish, job, passes, program, run, run_in, run_within, runtime};

const ENDLESS: &str = "while True: pass";
const STUBBORN: &str = "
    while True:
        try:
            while True: pass
        except BaseException: pass";

#[track_caller]
fn assert_disk_full(end: End, note: &str) {
    let is_noted = |notes: &[String]| notes.iter().any(|noted| noted == note);
    assert!(matches!(&end, End::Raised { kind, notes, .. } if kind == "OSError" && is_noted(notes)), "{end:?}");
}

#[test]
fn fuel_ends_loops_in_python_and_in_c() {
    let limit = |limits: &mut Limits| limits.fuel = 200_000_000;
    assert_eq!(run_within(limit, "for _ in range(1000): pass"), End::Exited(0));
    for source in [ENDLESS, STUBBORN, "import itertools; sum(itertools.count())", "9 ** 9 ** 8"] {
        assert_eq!(run_within(limit, source), End::Halted(Halt::Fuel), "{source}");
    }
}

#[test]
fn the_clock_ends_what_fuel_does_not() {
    let limit = |limits: &mut Limits| limits.time = Duration::from_millis(200);
    for source in [STUBBORN, "import time\nwhile True: time.sleep(1)"] {
        assert_eq!(run_within(limit, source), End::Halted(Halt::Time), "{source}");
    }
}

#[test]
fn a_memory_bomb_is_a_memory_error_at_its_line() {
    let limit = |limits: &mut Limits| limits.memory_bytes = 128 << 20;
    assert_raised(&run_within(limit, "kept = []\nwhile True:\n    kept.append(bytes(1 << 20))"), "MemoryError", 3);
    assert_raised(&run_within(limit, "bytes(150 << 20)"), "MemoryError", 1);
    passes("bytes(150 << 20)");
}

#[test]
fn memory_filled_with_small_objects_is_still_reported_as_memory() {
    let end = run_within(
        |limits| limits.memory_bytes = 64 << 20,
        "kept = None\nwhile True: kept = [kept, 'x' * 99 + str(1)]",
    );
    if end != End::Halted(Halt::Memory) {
        assert_raised(&end, "MemoryError", 2);
    }
}

#[test]
fn a_program_goes_on_after_catching_a_memory_error() {
    let source = "
        import pytest
        with pytest.raises(MemoryError): bytes(1 << 30)
        assert len(bytes(1 << 20)) == 1 << 20";
    passes(source);
}

#[test]
fn running_out_of_stack_ends_the_guest_and_not_the_host() {
    let source = "
        nested = ()
        for _ in range(2_000_000): nested = (nested,)
        hash(nested)";
    assert_eq!(run(program(source)), End::Halted(Halt::Stack));
    passes("pass");
}

#[test]
fn printing_too_much_cannot_be_caught() {
    let limit = |limits: &mut Limits| limits.output_bytes = 10_000;
    assert_eq!(run_within(limit, "print('x' * 9_999)"), End::Exited(0));
    let caught = "while True:\n    try: print('again')\n    except BaseException: pass";
    for source in ["print('x' * 10_000)", "import sys\nwhile True: print('again', file=sys.stderr)", caught] {
        assert_eq!(run_within(limit, source), End::Halted(Halt::Output), "{source}");
    }
}

#[test]
fn file_bytes_are_capped_however_they_are_written() {
    let limit = |limits: &mut Limits| limits.file_bytes = 1 << 20;
    for source in [
        "with open('a', 'wb') as file:\n    while True: file.write(bytes(1000))",
        "while True:\n    with open('a', 'ab') as file: file.write(bytes(100_000))",
        "for n in range(20):\n    with open(f'/tmp/{n}', 'wb') as file: file.write(bytes(100_000))",
        "with open('a', 'wb') as file: file.truncate(1 << 40)",
        "with open('a', 'wb') as file:\n    file.seek(1 << 40)\n    file.write(b'x')",
        "import os\nfile = open('a', 'wb', 0)\nos.remove('a')\nwhile True: file.write(bytes(1000))",
    ] {
        assert_disk_full(run_within(limit, source), "file_bytes");
    }
}

#[test]
fn removing_or_replacing_a_file_gives_its_room_back() {
    let source = "
        import os, pathlib
        for n in range(50):
            pathlib.Path('a').write_bytes(bytes(300_000))
            pathlib.Path('a').write_bytes(bytes(300_000))
            os.replace('a', 'b')
            pathlib.Path(str(n)).write_bytes(bytes(300_000))
            os.remove(str(n))";
    assert_eq!(run_within(|limits| (limits.file_bytes, limits.file_count) = (1 << 20, 20), source), End::Exited(0));
}

#[test]
fn files_and_folders_are_counted() {
    let limit = |limits: &mut Limits| limits.file_count = 50;
    assert_eq!(run_within(limit, "for n in range(30): open(str(n), 'w').close()"), End::Exited(0));
    assert_disk_full(run_within(limit, "for n in range(51): open(str(n), 'w').close()"), "file_count");
    assert_disk_full(run_within(limit, "import os\nfor n in range(51): os.mkdir(str(n))"), "file_count");
}

#[test]
fn cancelling_ends_a_running_program_and_keeps_what_it_sent() {
    let setup = program("import wit_world\nwit_world.emit('running')\nwhile True: pass");
    let cancel = setup.cancel.clone();
    let mut messages = Vec::new();
    let end = runtime().start(setup).unwrap().run(job(), &mut |message| {
        messages.push(message.to_owned());
        thread::scope(|scope| drop(scope.spawn(|| cancel.cancel())));
    });
    assert_eq!((end, messages), (Err(Halt::Cancelled), vec!["running".to_owned()]));
}

#[test]
fn cancelling_reaches_a_stop_that_has_a_deadline() {
    let mut setup = program("pass");
    let outer = setup.cancel;
    setup.cancel = outer.after(Duration::MAX);
    let mut instance = runtime().start(setup.clone()).unwrap();
    outer.cancel();
    assert_eq!(finish(&mut instance), End::Halted(Halt::Cancelled));
    assert_eq!(runtime().start(setup).err(), Some(Halt::Cancelled));
}

#[test]
fn a_deadline_ends_a_running_program() {
    let mut setup = program(STUBBORN);
    let runtime = runtime();
    setup.cancel = setup.cancel.after(Duration::from_millis(300));
    assert_eq!(run_in(runtime, setup), End::Halted(Halt::Deadline));
}
