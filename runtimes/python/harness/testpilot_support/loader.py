"""Opens a program by its path, without the top-level part that talks to a person."""

import ast
import sys
import types
from collections.abc import Iterable
from pathlib import Path

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
INTERACTION = {"input", "raw_input", "stdin", "argv", "getpass", "exit", "quit", "_exit", "mainloop", "__name__"}


def names_in(node: ast.AST) -> set[str]:
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            found.add(part.id)
        elif isinstance(part, ast.Attribute) and part.attr in INTERACTION - {"__name__"}:
            found.add(part.attr)
    return found


def names_changed_by(node: ast.AST) -> set[str]:
    """Names that the code binds, or whose value it may change in place."""
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            found.add(part.id)
        elif isinstance(part, (ast.Attribute, ast.Subscript)) and not isinstance(part.ctx, ast.Load):
            found |= names_in(part.value)
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            if not (isinstance(part.value.func, ast.Name) and part.value.func.id == "print"):
                found |= names_in(part.value)
        elif isinstance(part, (ast.alias, *DEFINITIONS)):
            found.add(getattr(part, "asname", None) or part.name.partition(".")[0])
    return found


def outer_names(definition: ast.AST) -> set[str]:
    """Names that a function or class takes from the module."""
    if isinstance(definition, ast.ClassDef):
        return {name for part in definition.bases + definition.body for name in outer_names(part)}
    parts = list(ast.walk(definition))
    own = {part.arg for part in parts if isinstance(part, ast.arg)}
    own |= {part.id for part in parts if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load)}
    shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    defaults = {name for part in parts if isinstance(part, ast.arguments) for name in names_in(part)}
    return (names_in(definition) - own) | shared | defaults


def safe_statements(body: list[ast.stmt], wanted: Iterable[str], is_whole: bool = False) -> list[ast.stmt]:
    """The definitions, the imports, and the set-up that they or the `wanted` names depend on.

    With `is_whole`, all that does not talk to a person.
    """
    always = (*DEFINITIONS, ast.Import, ast.ImportFrom)
    body = [part for part in body if not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))]
    if all(isinstance(statement, always) for statement in body):
        return body
    definitions = {statement.name: statement for statement in body if isinstance(statement, DEFINITIONS)}
    uses = {name: outer_names(definition) for name, definition in definitions.items()}
    needed = {"sys", "__all__", *wanted}.union(*uses.values())
    kept: list[ast.stmt] = []
    for statement in reversed(body):
        if isinstance(statement, always):
            kept.append(statement)
            continue
        reached = names_in(statement)
        pending = list(reached & uses.keys())
        while pending:
            new = uses[pending.pop()] - reached
            reached |= new
            pending += new & uses.keys()
        if isinstance(statement, ast.Assert) or reached & (INTERACTION - {"__name__"}):
            continue
        if isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
            continue
        if is_whole:
            kept.append(statement)
            continue
        # A bare call of one of the program's functions is a demonstration, unless it only sets things up.
        changed = names_changed_by(statement)
        if changed & uses.keys() and not isinstance(statement, (ast.Assign, ast.AnnAssign)) and "print" in reached:
            continue
        called = [definitions[name] for name in changed & reached if name in definitions]
        changed -= {part.name for part in called if isinstance(statement, ast.Expr)}
        changed |= {name for part in called for name in names_changed_by(part) & uses[part.name] - uses.keys()}
        if changed & needed:
            kept.append(statement)
            needed |= reached
    return kept[::-1]


def load_program(path: str, wanted: Iterable[str] = (), **supplied: object) -> types.ModuleType:
    module = types.ModuleType("program_under_test")
    vars(module).update(supplied)
    module.__file__ = path
    sys.modules[module.__name__] = module
    for statement in safe_statements(ast.parse(Path(path).read_bytes()).body, wanted):
        try:
            exec(compile(ast.Module([statement], []), path, "exec"), vars(module))
        except Exception:  # Only the tests that need this statement should fail.
            continue
    return module
