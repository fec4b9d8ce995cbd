"""Follows one test through the program line by line, with the values of the variables that the host asks for."""

import sys
from collections import Counter
from collections.abc import Callable
from types import CodeType, FrameType

from . import host, watch

TRACER = 5
EVENTS = sys.monitoring.events
MAX_STEPS = 4000
MAX_ITEMS = 120
MAX_CHARS = 1000
SCALARS = {int, float, bool, type(None)}
COLLECTIONS = {str, list, tuple, set, dict}
UNSET = object()


def shown(value: object) -> str | None:
    """None for what the host could not read back."""
    if type(value) not in SCALARS and (type(value) not in COLLECTIONS or len(value) > MAX_ITEMS):  # type: ignore[arg-type]
        return None
    try:
        text = repr(value)
    except Exception:  # An item's own __repr__ can do anything.
        return None
    return text if len(text) <= MAX_CHARS else None


def value_of(name: str, frame: FrameType) -> object:
    """A name such as `self.count` is looked up without running any property."""
    variable, _, field = name.partition(".")
    is_local = variable in frame.f_code.co_varnames or variable in frame.f_code.co_cellvars
    value = frame.f_locals.get(variable, UNSET if is_local else frame.f_globals.get(variable, UNSET))
    if not field:
        return value
    return getattr(value, "__dict__", {}).get(field, vars(type(value)).get(field, UNSET))


class Trace:
    def __init__(self, file: str, names: dict[str, list[str]], visits: int) -> None:
        self.file, self.max_visits = file, visits
        self.names = {int(line): wanted for line, wanted in names.items()}
        self.steps: list[host.Json] = []
        self.is_complete = True
        self.visits: Counter[int] = Counter()
        self.latest: dict[FrameType, host.Json] = {}
        self.current: host.Json = {}
        self.screen, self.written = watch.consoles[-1].written, 0

    def follow(self, run: Callable[[], object]) -> None:
        sys.monitoring.register_callback(TRACER, EVENTS.LINE, self.line_starts)
        sys.monitoring.register_callback(TRACER, EVENTS.PY_RETURN, self.returns)
        sys.monitoring.set_events(TRACER, EVENTS.LINE | EVENTS.PY_RETURN)
        try:
            run()
        finally:
            sys.monitoring.set_events(TRACER, 0)
            self.take_output()

    def is_followed(self, code: CodeType) -> bool:
        return code.co_filename == self.file and code.co_name not in ("<lambda>", "<genexpr>")

    def take_output(self) -> None:
        end = self.screen.tell()
        if end > self.written:
            with self.screen.getbuffer() as written:
                text = bytes(written[self.written : min(end, self.written + MAX_CHARS)]).decode(errors="replace")
            self.current["printed"] = self.current.get("printed", "") + text
        self.screen = watch.consoles[-1].written
        self.written = self.screen.tell()

    def line_starts(self, code: CodeType, line: int) -> object:
        if not self.is_followed(code):
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        previous = self.latest.get(frame)
        # A comprehension comes back to its line for each item.
        if previous and previous["line"] == line:
            return None
        if len(self.steps) == MAX_STEPS:
            self.is_complete, self.current = False, {}
            sys.monitoring.set_events(TRACER, 0)
            return None
        self.take_output()
        step: host.Json = {"line": line, "call": previous["call"] if previous else len(self.latest)}
        self.visits[line] += 1
        if line in self.names and self.visits[line] <= self.max_visits:
            values = ((name, shown(value_of(name, frame))) for name in self.names[line])
            step["values"] = {name: text for name, text in values if text is not None}
        self.steps.append(step)
        self.latest[frame] = self.current = step
        return None

    def returns(self, code: CodeType, _: int, value: object) -> object:
        if not self.is_followed(code):
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        self.take_output()
        if frame in self.latest and code.co_name != "<module>":
            self.latest[frame]["returned"] = shown(value)
        caller = frame.f_back
        while caller and caller not in self.latest:
            caller = caller.f_back
        if caller:
            self.current = self.latest[caller]
        return None


def install() -> None:
    sys.monitoring.use_tool_id(TRACER, "trace")
