"""Records one test for a person to step through: each line, with what has changed since the last."""

import sys
from collections.abc import Callable
from itertools import islice
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from . import host, screen, watch
from .trace import EVENTS, TRACER

MAX_VARIABLES = 40
MAX_ITEMS = 30
MAX_CHARS = 300
SCALARS = {int, float, bool, complex, type(None)}
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}"}
DEFINITIONS = (ModuleType, FunctionType, BuiltinFunctionType, MethodType, type)
MUTABLE = object()
# The last value of each variable, with how it was shown.
type Shown = dict[str, tuple[object, str]]


def shown(value: Any, depth: int = 0) -> str:
    """Never runs the program's own code, which could change what it does."""
    kind = type(value)
    if kind in SCALARS:
        return repr(value) if kind is not int or value.bit_length() < 900 else "<a very large int>"
    if kind is str or kind is bytes:
        return repr(value) if len(value) <= MAX_CHARS else repr(value[:MAX_CHARS]) + "…"
    if depth > 2:
        return "…"
    if kind in BRACKETS and value:
        items = [shown(item, depth + 1) for item in islice(value, MAX_ITEMS)]
        inside = ", ".join(sorted(items) if kind is set else items) + "," * (kind is tuple and len(value) == 1)
        return BRACKETS[kind][0] + inside + ", …" * (len(value) > MAX_ITEMS) + BRACKETS[kind][1]
    if isinstance(value, dict):
        pairs = islice(dict.items(value), MAX_ITEMS)
        inside = ", ".join(f"{shown(key, depth + 1)}: {shown(item, depth + 1)}" for key, item in pairs)
        return "{" + inside + ", …" * (dict.__len__(value) > MAX_ITEMS) + "}"
    if kind in BRACKETS or kind is range or kind.__module__ in ("datetime", "decimal", "fractions"):
        return repr(value)
    if kind.__module__ == "testpilot_harness.headless_turtle" and kind.__name__ == "Turtle":
        return f"Turtle(x={value.xcor():z.0f}, y={value.ycor():z.0f}, heading={value.heading():.0f})"
    defined_in = "" if kind.__module__ == "__main__" else getattr(sys.modules.get(kind.__module__), "__file__", "")
    if (not defined_in or defined_in in watch.user_files) and kind.__dictoffset__:
        fields = islice(object.__getattribute__(value, "__dict__").items(), MAX_ITEMS)
        return f"{kind.__name__}({', '.join(f'{name}={shown(item, depth + 1)}' for name, item in fields)})"
    return f"<{kind.__name__}>"


def changes(variables: Any, last: Shown) -> dict[str, str | None]:
    """Updates `last`. None is a variable that is gone."""
    changed: dict[str, str | None] = {name: None for name in last if name not in variables}
    for name in changed:
        del last[name]
    for name, value in variables.items():
        known = last.get(name)
        if known is None:
            if len(last) >= MAX_VARIABLES or name[0] in "._@" or isinstance(value, DEFINITIONS):
                continue
        elif known[0] is value:
            continue
        text = shown(value)
        text = text if len(text) <= 2 * MAX_CHARS else text[: 2 * MAX_CHARS] + "…"
        # Holding any other value would keep it alive for longer than the program does.
        last[name] = (value if type(value) in SCALARS or type(value) is str else MUTABLE, text)
        if known is None or known[1] != text:
            changed[name] = text
    return changed


class Stepper:
    def __init__(self, limit: int) -> None:
        self.limit, self.is_complete = limit, True
        self.steps: list[host.Json] = []
        self.stack: list[tuple[FrameType, Shown]] = []
        self.globals: Shown = {}
        self.reader = screen.Reader(watch.consoles[-1])
        self.error: BaseException | None = None
        self.place: tuple[FrameType, int] | None = None

    def follow(self, run: Callable[[], object]) -> None:
        callbacks: dict[int, Any] = {
            EVENTS.LINE: self.starts,
            EVENTS.PY_RETURN: self.returns,
            EVENTS.RAISE: self.raises,
        }
        for event, callback in callbacks.items():
            sys.monitoring.register_callback(TRACER, event, callback)
        sys.monitoring.set_events(TRACER, sum(callbacks))
        try:
            run()
        finally:
            sys.monitoring.set_events(TRACER, 0)

    @staticmethod
    def is_followed(code: CodeType) -> bool:
        return code.co_filename in watch.user_files and code.co_name not in ("<lambda>", "<genexpr>", "__annotate__")

    def starts(self, code: CodeType, line: int) -> object:
        if not self.is_followed(code):
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        # A comprehension comes back to its line for each item.
        if self.place != (frame, line):
            self.place = (frame, line)
            self.add(frame, {"line": line})
        return None

    def returns(self, code: CodeType, _: int, value: object) -> object:
        if not self.is_followed(code):
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        is_function = code.co_flags & 1
        self.add(frame, {"line": frame.f_lineno, "ends": True, "returned": shown(value) if is_function else None})
        self.stack.pop()
        return None

    def raises(self, code: CodeType, _: int, error: BaseException) -> None:
        if self.is_followed(code) and error is not self.error and isinstance(error, Exception):
            self.error, frame = error, sys._getframe(1)
            words = ", ".join(part if type(part) is str else shown(part) for part in error.args)
            raised = f"{type(error).__name__}: {words}".removesuffix(": ")[:MAX_CHARS]
            self.add(frame, {"line": frame.f_lineno, "raised": raised})

    def add(self, frame: FrameType, step: host.Json) -> None:
        if len(self.steps) == self.limit:
            self.is_complete = False
            sys.monitoring.set_events(TRACER, 0)
            raise watch.Stopped
        if self.enter(frame):
            step["function"] = frame.f_code.co_qualname
        if frame.f_code.co_filename != watch.program_file:
            step["file"] = frame.f_code.co_filename.removeprefix("/work/")
        step["depth"] = len(self.stack)
        step["globals"] = changes(frame.f_globals, self.globals)
        if frame.f_code.co_name != "<module>":
            step["locals"] = changes(frame.f_locals, self.stack[-1][1])
        step["screen"] = self.reader.take()
        if self.reader.console is not watch.consoles[-1]:
            self.reader = screen.Reader.from_the_start(watch.consoles[-1])
            step["screen"] += self.reader.take()
        self.steps.append({key: value for key, value in step.items() if value})

    def enter(self, frame: FrameType) -> bool:
        """Makes it the top of the stack, and says whether it is new there."""
        if self.stack and self.stack[-1][0] is frame:
            return False
        caller = frame.f_back
        while caller and not self.is_followed(caller.f_code):
            caller = caller.f_back
        while self.stack and self.stack[-1][0] is not frame and self.stack[-1][0] is not caller:
            self.stack.pop()
        if self.stack and self.stack[-1][0] is frame:
            return False
        self.stack.append((frame, {}))
        return True
