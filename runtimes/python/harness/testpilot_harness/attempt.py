"""Runs one piece of the user's code within limits, and says how it ended."""

import io
import random
import sys
from collections.abc import Callable

from testpilot_support.console import Console

from . import capabilities, describe, host, observe, watch

SEED = 0
# The hard limit leaves room to unwind and report after the soft one.
HARD_MARGIN = 25_000_000
HOUSEKEEPING_FUEL = 20_000_000_000

random.seed(SEED)
_SEEDED = random.getstate()


def reseed(seed: int) -> None:
    global _SEEDED
    random.seed(seed)
    _SEEDED = random.getstate()


class Attempt:
    """One case or evaluation: `with` it around the user's code, then read the outcome."""

    def __init__(self, fuel: int, output: int, uses_random: bool) -> None:
        self.fuel, self.output, self.uses_random = fuel, output, uses_random
        self.error: BaseException | None = None
        self.limit: str | None = None

    def __enter__(self) -> Attempt:
        if self.uses_random:
            random.setstate(_SEEDED)
        observe.sides.clear()
        capabilities.missing.clear()
        watch.begin(self.fuel, self.output)
        self.console = Console().__enter__()
        self.errors, sys.stderr = sys.stderr, io.StringIO()
        self.recursion_limit = sys.getrecursionlimit()
        host.refuel(self.fuel + (self.fuel // 4 if watch.limiting else 0) + HARD_MARGIN)
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        self.used = host.fuel_used()
        self.console.__exit__()
        sys.stderr = self.errors
        if sys.getrecursionlimit() < 200:
            sys.setrecursionlimit(self.recursion_limit)
        if self.console.written.tell() <= self.output:
            self.limit = watch.limit
        else:
            self.limit = "output"
        host.refuel(self.fuel + HARD_MARGIN * 8)  # For the report, which can run the program's __repr__.
        self.error = self.error or error
        return True

    def run(self, code: Callable[[], object]) -> Attempt:
        with self:
            code()
        return self

    def next_case(self, run: Callable[[], object], fuel: int) -> str:
        """Runs one more case inside this attempt, which is far cheaper than an attempt for each."""
        if self.uses_random:
            random.setstate(_SEEDED)
        watch.begin(fuel, self.output)
        watch.consoles.append(self.console)
        host.refuel(fuel + HARD_MARGIN)
        try:
            run()
        except BaseException as error:
            return quick_outcome(error, watch.limit)
        return quick_outcome(None, watch.limit)

    def clear(self) -> None:
        """Undoes what cases can leave behind, so that the next variant can share this attempt."""
        watch.begin(self.fuel, self.output)
        host.refuel(self.fuel + HARD_MARGIN)
        observe.sides.clear()
        sys.setrecursionlimit(self.recursion_limit)
        if self.console.written.tell() or self.console.unanswered or sys.stdout is not self.console.display:
            self.console.__exit__()
            self.console = Console().__enter__()
        sys.stderr = io.StringIO()

    def quick_outcome(self) -> str:
        return quick_outcome(self.error, self.limit)

    def printed(self) -> str:
        console = watch.consoles[-1] if watch.consoles else self.console
        return describe.short(console.exact(echo=True))

    def details(self, notes: list[str]) -> host.Json:
        lines, branch_traces, calls, entered = (
            sorted(watch.lines),
            watch.branch_traces(),
            list(watch.calls),
            watch.entered(),
        )
        if self.uses_random and random.getstate() != _SEEDED:
            notes.append("random")
        notes += sorted(watch.notes)
        compared = (self.error is None or isinstance(self.error, AssertionError)) and len(observe.sides) == 2
        return {
            "fuel": self.used,
            "limit": self.limit,
            "stack": watch.stack,
            "busy_lines": sorted(watch.busy_lines),
            "endless_loop": watch.last_turns and watch.last_turns.endless,
            "counting_loops": watch.last_turns.counting() if watch.last_turns else [],
            "lines": lines,
            "branch_traces": branch_traces,
            "calls": calls,
            "entered": entered,
            "notes": notes,
            "missing_capabilities": sorted(set(capabilities.missing)),
            "printed": self.printed(),
            "ran_out_of_input": any(console.unanswered for console in watch.consoles),
            "error": describe.exception(self.error, watch.user_files) if self.error and not self.limit else None,
            "actual": describe.value(observe.sides[0]) if compared else None,
            "expected": describe.value(describe.unwrapped(observe.sides[1])) if compared else None,
        }


def quick_outcome(error: BaseException | None, limit: str | None) -> str:
    """A letter (Passed, Failed, Error, Limit), the line, then enough to tell one failure from another."""
    if error is None and limit is None:
        return "P"
    if (limit and limit != "input") or isinstance(error, (MemoryError, RecursionError)):
        return "L"
    failed = isinstance(error, AssertionError)
    traceback, line = error.__traceback__ if error else None, 0
    while traceback:
        file = traceback.tb_frame.f_code.co_filename
        if file in watch.user_files or (failed and file.startswith(("/work/", "/tests/own/"))):
            line = traceback.tb_lineno
        traceback = traceback.tb_next
    if failed:
        return f"F{line} {describe.value(observe.sides[0], 200) if observe.sides else ''}"
    return f"E{line} {type(error).__name__} {getattr(error, 'name', None) or ''}"
