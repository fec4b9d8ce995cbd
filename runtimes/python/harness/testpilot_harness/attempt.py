"""Runs one piece of the user's code within limits, and says how it ended."""

import io
import random
import sys
from collections.abc import Callable

from testpilot_support.console import Console

from . import describe, host, laptop, observe, watch

SEED = 0
# The hard limit leaves room to unwind and report after the soft one.
HARD_MARGIN = 60_000_000
HOUSEKEEPING_FUEL = 20_000_000_000

random.seed(SEED)
_SEEDED = random.getstate()


class Attempt:
    """One case or probe: `with` it around the user's code, then read the outcome."""

    def __init__(self, fuel: int, output: int, uses_random: bool) -> None:
        self.fuel, self.output, self.uses_random = fuel, output, uses_random
        self.error: BaseException | None = None

    def __enter__(self) -> Attempt:
        if self.uses_random:
            random.setstate(_SEEDED)
        observe.sides.clear()
        laptop.lacked.clear()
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
        self.error = self.error or error
        self.limit = watch.limit
        return True

    def run(self, code: Callable[[], object]) -> Attempt:
        with self:
            code()
        return self

    def brief(self) -> str:
        """One letter for how it ended, then enough to tell one failure from another."""
        if self.limit and self.limit != "input":
            return "L"
        if self.error is None and not self.limit:
            return "P"
        if isinstance(self.error, (MemoryError, RecursionError)):
            return "L"
        if isinstance(self.error, AssertionError):
            return "F" + (describe.value(observe.sides[0], 200) if observe.sides else "")
        traceback, line = self.error and self.error.__traceback__, 0
        while traceback:
            line = traceback.tb_lineno if traceback.tb_frame.f_code.co_filename in watch.user_files else line
            traceback = traceback.tb_next
        return f"E{line} {type(self.error).__name__} {getattr(self.error, 'name', None) or ''}"

    def printed(self) -> str:
        console = watch.consoles[-1] if watch.consoles else self.console
        return "" if console.written.closed else describe.short(console.exact(echo=True))

    def details(self, notes: list[str]) -> host.Json:
        lines, calls = sorted(watch.lines), list(watch.calls)
        if self.uses_random and random.getstate() != _SEEDED:
            notes.append("random")
        compared = isinstance(self.error, AssertionError) and len(observe.sides) == 2
        return {
            "fuel": self.used,
            "limit": self.limit,
            "stack": watch.stack,
            "busy_lines": sorted(watch.busy_lines),
            "lines": lines,
            "calls": calls,
            "notes": notes,
            "lacked": sorted(set(laptop.lacked)),
            "printed": self.printed(),
            "ran_out_of_input": any(console.unanswered for console in watch.consoles),
            "error": describe.exception(self.error, watch.user_files) if self.error and not self.limit else None,
            "actual": describe.value(observe.sides[0]) if compared else None,
            "expected": describe.value(describe.unwrapped(observe.sides[1])) if compared else None,
        }
