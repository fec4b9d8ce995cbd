"""Says where a branch in the bytecode leads, as places in the source. The host maps those to statements."""

import dis
import functools
from types import CodeType

type Spot = tuple[int, int]
# The condition, then what runs after it, up to the next condition.
type BranchTrace = list[Spot]

RETURNED = (0, 0)
MAX_SPOTS = 10
_INSIDE_A_STATEMENT = ("<genexpr>", "<lambda>")
_JUMPS = {dis.opmap["JUMP_FORWARD"]: 1, dis.opmap["JUMP_BACKWARD"]: -1, dis.opmap["JUMP_BACKWARD_NO_INTERRUPT"]: -1}
_CONDITIONS = {code for name, code in dis.opmap.items() if name.startswith("POP_JUMP_IF") or name == "FOR_ITER"}
_RETURN, _EXTENDED, _CACHE = (dis.opmap[name] for name in ("RETURN_VALUE", "EXTENDED_ARG", "CACHE"))


@functools.lru_cache(64)
def _spots(code: CodeType) -> list[Spot]:
    return [(line or 0, column or 0) for line, _, column, _ in code.co_positions()]


@functools.lru_cache(4096)
def trace(code: CodeType, source: int, destination: int) -> BranchTrace:
    """A jump back to a loop, or an implied `return`, has the place of the condition, so one step is too few."""
    spots, words = _spots(code), code.co_code
    found, at, argument = [spots[source // 2]], destination, 0
    for _ in range(200):
        if at >= len(words) or len(found) == MAX_SPOTS:
            break
        operation, argument = words[at], argument << 8 | words[at + 1]
        if spots[at // 2][0] and spots[at // 2] != found[-1]:
            found.append(spots[at // 2])
        if operation == _RETURN:
            return found if code.co_name in _INSIDE_A_STATEMENT else [*found, RETURNED]
        if operation in _CONDITIONS:
            break
        at += 2
        while at < len(words) and words[at] == _CACHE:
            at += 2
        at += 2 * argument * _JUMPS.get(operation, 0)
        if operation != _EXTENDED:
            argument = 0
    return found
