"""Compiles test files so that a failed comparison leaves its two sides behind.

pytest's own rewriting formats an explanation for every failure, which costs more than a whole repair candidate.
"""

import ast
import functools
import unittest
from types import CodeType
from typing import Any

sides: list[object] = []
_SIGNS = {ast.Eq: "==", ast.Is: "is"}
_UNITTEST_PAIRS = ("assertEqual", "assertAlmostEqual", "assertIs", "assertCountEqual", "assertListEqual")


def left(value: object) -> object:
    sides[:] = (value,)
    return value


def right(value: object) -> object:
    sides[1:] = (value,)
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


HOOKS = {f"@{hook.__name__}": hook for hook in (left, right, true, false, unknown)}


def _through(hook: str, node: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(f"@{hook}", ast.Load()), node)
    return ast.copy_location(ast.Call(name, [node], []), node)


def _rewrite(body: list[Any]) -> None:
    for statement in body:
        if not isinstance(statement, ast.Assert):
            for field in ("body", "orelse", "finalbody", "handlers", "cases"):
                _rewrite(getattr(statement, field, []))
            continue
        test = statement.test
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in _SIGNS:
            test.left, test.comparators = _through("left", test.left), [_through("right", test.comparators[0])]
            if not isinstance(test.left.args[0], ast.Call) and isinstance(test.comparators[0].args[0], ast.Call):  # type: ignore[attr-defined]
                _swap_if_expected_comes_first(test)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = _through("false", test.operand)
        else:
            statement.test = _through("true" if isinstance(test, ast.Call) else "unknown", test)


def _swap_if_expected_comes_first(test: Any) -> None:
    """`assert 4 == double(2)`: a constant has no side effects, so the order can change."""
    first, second = test.left.args, test.comparators[0].args
    if isinstance(first[0], (ast.Constant, ast.List, ast.Tuple, ast.Dict)):
        first[0], second[0] = second[0], first[0]


def compile_tests(source: bytes, path: str) -> CodeType:
    tree = ast.parse(source, path)
    _rewrite(tree.body)
    return compile(tree, path, "exec", dont_inherit=True)


def _observed(method: Any, *fixed: object) -> Any:
    @functools.wraps(method)
    def observed(self: object, *arguments: object, **options: object) -> object:
        sides[:] = (*arguments[: 2 - len(fixed)], *fixed)
        outcome = method(self, *arguments, **options)
        sides.clear()
        return outcome

    return observed


def install() -> None:
    case = unittest.TestCase
    for name in _UNITTEST_PAIRS:
        setattr(case, name, _observed(getattr(case, name)))
    for name, wanted in (("assertTrue", True), ("assertFalse", False), ("assertIsNone", None)):
        setattr(case, name, _observed(getattr(case, name), wanted))
    # Python 3.12 dropped these spellings, and many courses' tests still use them.
    for name in ("assertEqual", "assertNotEqual", "assertAlmostEqual"):
        setattr(case, name + "s", getattr(case, name))
