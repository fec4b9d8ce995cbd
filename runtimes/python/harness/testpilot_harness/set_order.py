"""Rewrites a program to walk its sets in a chosen order.

Python orders a set of strings differently on every start. Here the order is fixed, so this shows what else can happen.
"""

import ast
import builtins
from collections.abc import Iterator
from typing import Any

CONSUMERS = {"list", "tuple", "max", "min", "sorted", "enumerate", "zip", "iter", "map", "filter", "str", "repr"}
CONSUMERS |= {"print", "join", "extend", "fromkeys", "format", "Counter", "deque"}

current = 0


class Reordered(set[Any]):
    def __iter__(self) -> Iterator[Any]:
        items = sorted(set.__iter__(self), key=repr, reverse=current % 2 == 0)
        turn = (current - 1) // 2 % len(items)
        return iter(items[turn:] + items[:turn])

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}"


def has_stable_hash(item: object) -> bool:
    if isinstance(item, tuple):
        return False  # A tuple's hash depends on the word size.
    return isinstance(item, int) and abs(item) < 2**30


def reorder(value: Any) -> Any:
    if type(value) in (set, frozenset) and len(value) > 1 and not all(map(has_stable_hash, value)):
        return Reordered(value)
    return value


def pop(value: Any) -> Any:
    reordered = reorder(value)
    if reordered is value:
        return value.pop()
    first = next(iter(reordered))
    value.remove(first)
    return first


def _through(hook: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), [node], []), node)


def walks_its_value(node: ast.Starred | ast.FormattedValue | ast.Assign) -> bool:
    if isinstance(node, ast.Assign):
        return isinstance(node.targets[0], ast.Tuple)
    return not isinstance(getattr(node, "ctx", None), ast.Store)


def rewrite(tree: ast.Module) -> ast.Module:
    vars(builtins).update({"@reorder": reorder, "@pop": pop})
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.For, ast.comprehension)):
            node.iter = _through("@reorder", node.iter)
        elif isinstance(node, (ast.Starred, ast.FormattedValue, ast.Assign)):
            if walks_its_value(node):
                node.value = _through("@reorder", node.value)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in CONSUMERS:
                node.args = [arg if isinstance(arg, ast.Starred) else _through("@reorder", arg) for arg in node.args]
            elif name == "pop" and not node.args and isinstance(node.func, ast.Attribute):
                node.args, node.func = [node.func.value], ast.Name("@pop", ast.Load())
    return ast.fix_missing_locations(tree)
