"""Tells which side of a test's comparison is the program's result, and which is what was expected."""

import ast
import builtins
import re
from enum import IntEnum

EXPECTED = re.compile(r"(?i)^_*(expect|want|correct|solution|reference|golden)")
NEUTRAL = {"pytest", "approx", "math", "mock", *dir(builtins)}


class Likeness(IntEnum):
    """How much an expression looks like a result."""

    CONSTANT = 0
    VARIABLE = 1
    PART = 2
    CALL = 3
    PROGRAM = 4


class Sides:
    def __init__(self, program_names: set[str]) -> None:
        self.program_names = program_names
        self.variables: dict[str, Likeness] = {}

    def note(self, statement: ast.stmt) -> None:
        """Follows a result through an assignment or an import."""
        if isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value:
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            for name in (part for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)):
                if isinstance(name.ctx, ast.Store):
                    self.variables[name.id] = self.likeness(statement.value)
        elif isinstance(statement, (ast.Import, ast.ImportFrom)):
            for alias in statement.names:
                if {alias.name, getattr(statement, "module", "")} & self.program_names:
                    self.variables[alias.asname or alias.name] = Likeness.PROGRAM

    def likeness(self, node: ast.AST) -> Likeness:
        if isinstance(node, ast.Name):
            if node.id in NEUTRAL or EXPECTED.match(node.id):
                return Likeness.CONSTANT
            return self.variables.get(node.id, Likeness.VARIABLE)
        if isinstance(node, ast.Attribute) and EXPECTED.match(node.attr):
            return Likeness.CONSTANT
        inner = max(map(self.likeness, ast.iter_child_nodes(node)), default=Likeness.CONSTANT)
        if isinstance(node, ast.Call) and self.likeness(node.func) > Likeness.CONSTANT:
            return max(inner, Likeness.CALL)
        if isinstance(node, (ast.Attribute, ast.Subscript)) and inner > Likeness.CONSTANT:
            return max(inner, Likeness.PART)
        return inner

    def expected_comes_first(self, first: ast.expr, second: ast.expr) -> bool:
        return self.likeness(second) > self.likeness(first)
