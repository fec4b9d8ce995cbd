"""Looks at a `while` loop that has run out of fuel, for proof that it never ends or a sign that it will.

A loop is endless if everything that decides whether it ends is the same on two of its turns. It is counting if a
comparison that ends it comes steadily nearer. Anything that cannot be seen whole, such as a file, proves nothing.
"""

import ast
import builtins
import dis
import itertools
import math
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType
from typing import Any

MAX_PARTS = 3000
MAX_TURNS = 60
IMPURE = {"input", "next", "open", "exit", "quit", "eval", "exec", "id", "globals", "locals", "vars", "__import__"}
HARMLESS_METHODS = {name for owner in (list, dict, set, str, math) for name in dir(owner)}
EXITS = (ast.Break, ast.Return, ast.Raise, ast.Assert)
ATOMS = (int, float, complex, bool, str, bytes, range, type(None))


class UnknownStateError(Exception):
    pass


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def names_changed_by(node: ast.AST) -> set[str]:
    changed = set()
    for part in ast.walk(node):
        if isinstance(part, (ast.Name, ast.Subscript, ast.Attribute)) and not isinstance(part.ctx, ast.Load):
            changed |= names_in(getattr(part, "value", part))
        elif isinstance(part, ast.Call) and isinstance(part.func, ast.Attribute):
            changed |= names_in(part.func.value)
    return changed


def may_do_anything(node: ast.AST) -> bool:
    for call in (part.func for part in ast.walk(node) if isinstance(part, ast.Call)):
        is_harmless_method = isinstance(call, ast.Attribute) and call.attr in HARMLESS_METHODS
        is_pure_builtin = isinstance(call, ast.Name) and hasattr(builtins, call.id) and call.id not in IMPURE
        if not (is_harmless_method or is_pure_builtin):
            return True
    return False


def deciding_names(loop: ast.While, errors_are_caught: bool) -> set[str]:
    """The variables on which the loop's end depends, however indirectly."""
    statements = [part for part in ast.walk(loop) if isinstance(part, ast.stmt) and part is not loop]
    if errors_are_caught or any(isinstance(part, (ast.With, ast.Match)) for part in statements):
        return names_in(loop)
    conditions: set[str] = set()
    for part in statements:
        for field in ("test", "iter", "target") if hasattr(part, "body") else ():
            conditions |= names_in(getattr(part, field, ast.Pass()))
    names, known = names_in(loop.test), -1
    while len(names) > known:
        known = len(names)
        for part in statements:
            if isinstance(part, EXITS):
                names |= conditions | (names_in(part) if isinstance(part, ast.Assert) else set())
            elif may_do_anything(part) or names_changed_by(part) & names:
                names |= conditions | (set() if hasattr(part, "body") else names_in(part))
    return names


def global_names(code: CodeType) -> set[str]:
    inner = (global_names(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def state_of(values: list[object], user_files: set[str]) -> tuple[object, ...]:
    """Everything that can be reached from the values, in a form that two turns can be compared by."""
    state: list[object] = []
    seen: dict[int, int] = {}
    for value in values:
        kind: Any = type(value)
        parts: Any = ()
        if kind in ATOMS:
            state.append((kind, value))
        elif id(value) in seen:
            state.append(seen[id(value)])
        else:
            seen[id(value)] = len(state)
            parts = parts_of(value, user_files)
            state.append((kind, len(parts)))
        if len(values) + len(parts) > MAX_PARTS:
            raise UnknownStateError
        values += parts
    return tuple(state)


def parts_of(value: Any, user_files: set[str]) -> Any:
    kind = type(value)
    if kind in (list, tuple, set, frozenset) or kind.__name__ == "deque":
        return value
    if isinstance(value, dict) and kind.__module__ in ("builtins", "collections") and len(value) < MAX_PARTS:
        return [*value, *value.values()]
    if kind is FunctionType and value.__code__.co_filename in user_files:
        names = sorted(global_names(value.__code__))
        if IMPURE.isdisjoint(names) and not value.__closure__:
            return [value.__defaults__, *(value.__globals__[name] for name in names if name in value.__globals__)]
    elif value is math or (kind is BuiltinFunctionType and value.__self__ is math):
        return ()
    elif kind is type and value.__bases__ == (object,) and value.__module__ != "builtins":
        return [part for name, part in vars(value).items() if type(part) is FunctionType or name[:2] != "__"]
    elif kind.__bases__ == (object,) and "__dict__" in vars(kind) and kind.__module__ != "builtins":
        return [kind, vars(value)]
    raise UnknownStateError


def distances(loop: ast.While, path: str) -> list[CodeType]:
    """For each comparison that can end the loop, code that gives the gap between its sides."""
    leaving = [part.test for part in loop.body if isinstance(part, ast.If) and isinstance(part.body[-1], EXITS)]
    found = []
    for test in [loop.test, *leaving]:
        for part in test.values if isinstance(test, ast.BoolOp) else [test]:
            calls = [call.func for call in ast.walk(part) if isinstance(call, ast.Call)]
            is_plain = all(isinstance(call, ast.Name) and call.id in ("len", "int", "abs") for call in calls)
            if isinstance(part, ast.Compare) and is_plain and not names_changed_by(part):
                sides = ast.unparse(part.left), ast.unparse(part.comparators[0])
                found.append(compile("abs(({}) - ({}))".format(*sides), f"<{path}>", "eval"))
    return found


class Loop:
    """One `while` loop in one call, from some turn on."""

    def __init__(self, node: ast.While, path: str, errors_are_caught: bool) -> None:
        self.place = path, node.lineno
        self.names = sorted(deciding_names(node, errors_are_caught))
        hands_back = any(isinstance(part, (ast.Yield, ast.YieldFrom, ast.Await)) for part in ast.walk(node))
        self.can_be_seen = not hands_back and IMPURE.isdisjoint(self.names)
        self.states: set[tuple[object, ...]] = set()
        self.gaps: dict[CodeType, list[float]] = {code: [] for code in distances(node, path)}
        self.turns = 0
        self.is_endless = False

    def turn(self, frame: FrameType, user_files: set[str]) -> None:
        self.turns += 1
        if self.turns > MAX_TURNS:
            return
        variables = {**frame.f_globals, **frame.f_locals}
        for code, gaps in list(self.gaps.items()):
            try:
                gaps.append(eval(code, variables) + 0)
            except Exception:  # The sides are no numbers.
                del self.gaps[code]
        if self.can_be_seen:
            try:
                state = state_of([variables.get(name) for name in self.names], user_files)
            except UnknownStateError:
                self.can_be_seen = False
                return
            self.is_endless = state in self.states
            self.states.add(state)

    def is_counting(self) -> bool:
        for gaps in self.gaps.values():
            steps = [one - other for one, other in itertools.pairwise(gaps)]
            if len(steps) >= 3 and min(steps) > 0 and 2 * steps[-1] >= steps[0]:
                return True
        return False


class Watcher:
    def __init__(self, user_files: set[str]) -> None:
        self.user_files = user_files
        self.trees: dict[str, list[ast.AST]] = {}
        self.loops: dict[tuple[FrameType, int], Loop | None] = {}
        self.endless: tuple[str, int] | None = None

    def jumped_back(self, frame: FrameType, offset: int, line: int) -> None:
        # A jump to an earlier line is a turn of an outer loop, so the inner ones start anew.
        for key in [key for key in self.loops if key[0] is frame and key[1] > line]:
            if (left := self.loops[key]) and left.is_counting():
                left.turns = MAX_TURNS
            else:
                del self.loops[key]
        if self.is_for(frame.f_code, offset):
            return
        if (frame, line) not in self.loops:
            self.loops[frame, line] = self.loop_at(frame.f_code.co_filename, line)
        if loop := self.loops[frame, line]:
            loop.turn(frame, self.user_files)
            self.endless = loop.place if loop.is_endless else None

    @staticmethod
    def is_for(code: CodeType, offset: int) -> bool:
        opcodes = (dis.opname[opcode] for opcode in code.co_code[offset : offset + 8 : 2])
        return next(name for name in opcodes if name != "EXTENDED_ARG") == "FOR_ITER"

    def loop_at(self, path: str, line: int) -> Loop | None:
        if path not in self.trees:
            try:
                self.trees[path] = list(ast.walk(ast.parse(Path(path).read_bytes())))
            except OSError, SyntaxError, ValueError:  # The program has changed its own file.
                self.trees[path] = []
        nodes = self.trees[path]
        for node in nodes:
            if isinstance(node, ast.While) and node.lineno <= line <= (node.test.end_lineno or 0):
                return Loop(node, path, any(isinstance(part, ast.ExceptHandler) for part in nodes))
        return None

    def counting(self) -> list[tuple[str, int]]:
        return sorted({loop.place for loop in self.loops.values() if loop and loop.is_counting()})
