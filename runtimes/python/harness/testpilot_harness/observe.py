"""Compiles test files so that a comparison leaves its two sides behind, the result first.

pytest's own rewriting formats an explanation for every failure, which costs more than a whole repair candidate.
"""

import ast
import functools
import unittest
from types import CodeType
from typing import Any

from . import describe, watch
from .sides import Sides

sides: list[object] = []
program_names: set[str] = set()
_is_swapped = False
_UNLIKE: dict[type, object] = {str: "\0?", bytes: b"\0?", list: [...], tuple: (...,), dict: {...: ...}, set: {...}}
_KINDS = ("", "Almost", "Count", "List", "Dict", "Tuple", "Set", "Sequence", "MultiLine")
_UNITTEST_PAIRS = {"assertIs", *(f"assert{kind}Equal" for kind in _KINDS)}


def left(value: object) -> object:
    sides[:] = (value,)
    return value


def right(value: object) -> object:
    sides[1:] = (value,)
    _note_false_equality()
    return value


def result_on_right(value: object) -> object:
    sides[:] = value, *sides[:1]
    _note_false_equality()
    return value


def result_second(value: object) -> object:
    global _is_swapped
    _is_swapped = True
    return value


def true(value: object) -> object:
    sides[:] = value, True
    return value


def false(value: object) -> object:
    sides[:] = value, False
    return value


def unknown(value: object) -> object:
    sides.clear()
    return value


HOOKS = {f"@{hook.__name__}": hook for hook in (left, right, result_on_right, result_second, true, false, unknown)}


def _note_false_equality() -> None:
    if watch.recording and len(sides) == 2 and _equals_anything(sides[0], describe.unwrapped(sides[1])):
        watch.notes.add("equals_anything")


def _equals_anything(actual: Any, expected: Any, depth: int = 0) -> bool:
    """Whether some object in the result is also equal to a value that is nothing like the expected one."""
    if type(actual) in describe.PLAIN or depth > 6:
        return False
    if type(actual) is dict and type(expected) is dict:
        return any(_equals_anything(actual[key], expected[key], depth + 1) for key in actual.keys() & expected.keys())
    if type(actual) in (list, tuple) and type(expected) in (list, tuple):
        return any(_equals_anything(one, other, depth + 1) for one, other in zip(actual[:200], expected, strict=False))
    if type(actual) in (dict, list, tuple, set, frozenset):
        return False
    if type(expected) in (int, float, bool):
        other: object = -2 * expected - 7919
    else:
        other = _UNLIKE.get(type(expected), ...)
    try:
        return (actual == other) is True
    except Exception:  # Its own __eq__ can do anything.
        return False


def _through(hook: str, node: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(f"@{hook}", ast.Load()), node)
    return ast.copy_location(ast.Call(name, [node], []), node)


def _rewrite(body: list[Any], judge: Sides | None) -> None:
    for statement in body:
        if isinstance(statement, ast.Assert):
            _rewrite_assert(statement, judge)
            continue
        if judge:
            judge.note(statement)
            call = statement.value if isinstance(statement, ast.Expr) else None
            if isinstance(call, ast.Call) and _is_unittest_pair(getattr(call.func, "attr", "")):
                pair = [argument for argument in call.args[:2] if not isinstance(argument, ast.Starred)]
                if len(pair) == 2 and judge.expected_comes_first(*pair):
                    call.args[1] = _through("result_second", call.args[1])
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            _rewrite(getattr(statement, field, []), judge)


def _is_unittest_pair(method: str) -> bool:
    return method.replace("Equals", "Equal") in _UNITTEST_PAIRS


def _rewrite_assert(statement: ast.Assert, judge: Sides | None) -> None:
    test = statement.test
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and isinstance(test.ops[0], (ast.Eq, ast.Is)):
        is_swapped = judge and judge.expected_comes_first(test.left, test.comparators[0])
        test.left = _through("left", test.left)
        test.comparators = [_through("result_on_right" if is_swapped else "right", test.comparators[0])]
    elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test.operand = _through("false", test.operand)
    else:
        statement.test = _through("true" if isinstance(test, ast.Call) else "unknown", test)


def compile_tests(source: str, path: str, result_comes_first: bool = False) -> CodeType:
    tree = ast.parse(source, path)
    _rewrite(tree.body, None if result_comes_first else Sides(program_names))
    return compile(tree, path, "exec", dont_inherit=True)


def _observed(method: Any, *fixed: object) -> Any:
    @functools.wraps(method)
    def observed(self: object, *arguments: object, **options: object) -> object:
        global _is_swapped
        # assertEqual hands two lists on to assertListEqual, and so on.
        if not (len(sides) == 2 and {*map(id, sides)} == {*map(id, arguments[:2])}) or _is_swapped:
            sides[:] = (*arguments[: 2 - len(fixed)], *fixed)
            if _is_swapped:
                sides.reverse()
        _is_swapped = False
        if not fixed:
            _note_false_equality()
        outcome = method(self, *arguments, **options)
        sides.clear()
        return outcome

    return observed


def install() -> None:
    case = unittest.TestCase
    for name in sorted(_UNITTEST_PAIRS):
        setattr(case, name, _observed(getattr(case, name)))
    for name, wanted in (("assertTrue", True), ("assertFalse", False), ("assertIsNone", None)):
        setattr(case, name, _observed(getattr(case, name), wanted))
    # Python 3.12 dropped these spellings, and many courses' tests still use them.
    for name in ("assertEqual", "assertNotEqual", "assertAlmostEqual"):
        setattr(case, name + "s", getattr(case, name))
