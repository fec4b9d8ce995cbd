"""Turns values and exceptions into short text that is the same on every run."""

import re

from _pytest.approx import Approx

from . import host
from .capabilities import NotInSandboxError

MAX_TEXT = 4000
ADDRESS = re.compile(r" at 0x[0-9a-f]+")
PLAIN = {int, float, bool, str, bytes, type(None)}


def short(text: str, limit: int = MAX_TEXT) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def both_ends[T](frames: list[T]) -> list[T]:
    return frames if len(frames) <= 20 else frames[:10] + frames[-10:]


def unwrapped(item: object) -> object:
    """An expected value as its author wrote it, without `approx`."""
    if isinstance(item, Approx):
        return item.expected
    if type(item) is list or type(item) is tuple:
        return type(item)(map(unwrapped, item))
    if type(item) is dict:
        return {key: unwrapped(part) for key, part in item.items()}
    return item


def value(item: object, limit: int = MAX_TEXT) -> str:
    try:
        if isinstance(item, (list, tuple, str)) and len(item) > limit:
            item = item[:limit]
        if type(item) is set and len(item) > 1:
            return short("{" + ", ".join(sorted(map(repr, item))) + "}", limit)
        text = short(repr(item), limit)
    except BaseException:  # The program's own __repr__ can do anything.
        return f"<{type(item).__name__}>"
    return ADDRESS.sub("", text) if " at 0x" in text else text


def is_plain(item: object, depth: int = 0) -> bool:
    if type(item) is dict:
        item = list(item.items())
    if type(item) is list or type(item) is tuple or type(item) is set:
        return depth < 6 and len(item) <= 200 and all(is_plain(part, depth + 1) for part in item)
    return type(item) in PLAIN


def plain(item: object) -> str | None:
    """The value as a literal, if showing it cannot run the program's code."""
    return value(item) if is_plain(item) else None


def exception(error: BaseException, user_files: set[str]) -> host.Json:
    stack, test_line, traceback = [], None, error.__traceback__
    innermost = ""
    while traceback:
        innermost = traceback.tb_frame.f_code.co_filename
        if innermost in user_files:
            stack.append((innermost, traceback.tb_lineno or 1))
        elif not stack and innermost.startswith(("/work/", "/tests/")):
            test_line = traceback.tb_lineno
        traceback = traceback.tb_next
    try:
        message = ADDRESS.sub("", short(str(error), 600))
    except BaseException:
        message = ""
    name = getattr(error, "name", None) or getattr(error, "filename", None)
    return {
        "kind": type(error).__name__,
        "message": message,
        "name": name if isinstance(name, str) else None,
        "stack": both_ends(stack),
        "test_line": test_line,
        "capability": error.capability if type(error) is NotInSandboxError else None,
    }
