"""Notes how each comparison of an instrumented program came out. `comparisons.rs` is the other side."""

import math
import sys
from typing import Any

BELOW, EQUAL, ABOVE = 1, 2, 4
# The harness cuts a long result short.
MAX_REPORTED, MAX_TEXT = 70, 16

_left: dict[tuple[int, int], Any] = {}
_seen: dict[int, list[Any]] = {}


def operand(ends: int, begins: int, value: Any) -> Any:
    """`value` is the right side of comparison `ends` and the left side of `begins`. Either may be -1."""
    frame = id(sys._getframe(1))
    if ends >= 0:
        _note(ends, _left.pop((ends, frame), None), value)
    if begins >= 0:
        _left[begins, frame] = value
    return value


def _note(comparison: int, left: Any, right: Any) -> None:
    gap, texts = math.inf, []
    if isinstance(left, (int, float)) and isinstance(right, (int, float)):
        if abs(left) < 1e300 and abs(right) < 1e300:
            gap = float(left - right)
    elif type(left) is str and type(right) is str:
        texts = [text for text in (left, right) if len(text) <= MAX_TEXT]
    else:
        return
    seen = _seen.setdefault(comparison, [0, gap, texts])
    seen[0] |= EQUAL if left == right else BELOW if left < right else ABOVE
    if abs(gap) < abs(seen[1]):
        seen[1] = gap


def take() -> list[Any]:
    """Each comparison since the last call: its orders, its smallest gap, and the first texts that it compared."""
    found = [(at, orders, gap if gap != math.inf else None, texts) for at, (orders, gap, texts) in _seen.items()]
    _left.clear()
    _seen.clear()
    return found[:MAX_REPORTED]
