"""Runs examples under Python's own doctest, and gives what they showed beside what they should."""

import ast
import doctest
import functools
import re
import sys
from types import ModuleType
from typing import Any

ANY_SET_ORDER = doctest.register_optionflag("ANY_SET_ORDER")
# What older versions say, where newer ones start with another word.
OLDER_WORDINGS = ("math domain error", "division", "modulo", "is not in list", "unhashable type")


class Shown(str):
    """A value as Python shows it."""

    def __repr__(self) -> str:
        return str(self)


def sets_sorted_deeply(text: str) -> str:
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        return text
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, ast.Set):
            node.elts.sort(key=ast.unparse)
    return ast.unparse(tree) if "{" in text else text


class DoctestChecker(doctest.OutputChecker):
    """A class's full name depends on how its file is started, and a set's order on the computer."""

    def __init__(self, module: str) -> None:
        self.prefix = f"{module}."

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if super().check_output(want, got, optionflags):
            return True
        if (
            optionflags & ANY_SET_ORDER
            and sorted(want) == sorted(got)
            and sets_sorted_deeply(want) == sets_sorted_deeply(got)
        ):
            return True
        prefixes = ["", *re.findall(r"(?:\w+\.)+", want)] if self.prefix in got else []
        check = super().check_output
        return any(check(want, got.replace(self.prefix, prefix), optionflags) for prefix in prefixes)


class DoctestRun(doctest.DocTestRunner):
    """Keeps how the last example ended. Those before it only set the scene."""

    def __init__(self, program: ModuleType, examples: list[doctest.Example], flags: int) -> None:
        super().__init__(DoctestChecker(program.__name__), verbose=False, optionflags=flags)
        self.last = examples[-1]
        self.got: str | None = None
        self.error: BaseException | None = None
        self.earlier_error: BaseException | None = None
        # An example may import the program, or patch it by name.
        names = ["__main__", re.split(r"[\\/]", program.__file__ or "")[-1].removesuffix(".py")]
        saved = {name: sys.modules.get(name) for name in names if name not in sys.stdlib_module_names}
        sys.modules.update(dict.fromkeys(saved, program))
        try:
            self.run(doctest.DocTest(examples, vars(program), "example", None, None, None), 0, len)
        finally:
            for name, module in saved.items():
                del sys.modules[name]
                sys.modules.update({name: module} if module else {})

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        if example is self.last:
            self.got = got

    def report_unexpected_exception(self, out: Any, test: Any, example: doctest.Example, exc_info: Any) -> None:
        if example is self.last:
            self.error = exc_info[1]
        else:
            self.earlier_error = self.earlier_error or exc_info[1]


@functools.cache
def parse_session(session: str) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(session)


def is_worded_by_python(error: BaseException, message: str, program: ModuleType) -> bool:
    """Python's own messages change between versions, though not the values that they quote."""
    import dis

    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    is_in_program = traceback and traceback.tb_frame.f_globals is vars(program)
    opcode = traceback.tb_frame.f_code.co_code[traceback.tb_lasti] if traceback else 0
    if is_in_program and dis.opname[opcode] == "RAISE_VARARGS":
        return False
    words, own = re.findall(r"\w+", message), re.findall(r"\w+", str(error))
    is_alike = words[:1] == own[:1] and 2 * sum(word in own for word in words) >= len(words)
    is_alike |= any(wording in message for wording in OLDER_WORDINGS)
    quotes_the_same = all(part in str(error) for part in re.findall(r"'[^']*'", message))
    return is_alike and quotes_the_same and not isinstance(error, KeyError)


def run_doctest(program: ModuleType, session: str, flags: str = "", as_values: bool = False) -> tuple[str, str]:
    """What the session's last example shows, and what it should. The two are equal if doctest accepts it."""
    *earlier, last = parse_session(session)
    options = sum(doctest.OPTIONFLAGS_BY_NAME[name] for name in set(flags.split()))
    run = DoctestRun(program, [*earlier, last], options)
    if run.error:
        raise run.earlier_error or run.error
    got, want = run.got, last.want.replace("<BLANKLINE>", "")
    if got is None:
        got = want
    elif run.earlier_error:
        raise run.earlier_error
    elif last.exc_msg:
        # doctest hands over only an exception that nobody expects.
        error = DoctestRun(program, [*earlier, doctest.Example(last.source, "")], options).error
        if error is None:
            raise AssertionError("DID NOT RAISE")
        name, _, message = last.exc_msg.strip().partition(":")
        if type(error).__name__ != name.rpartition(".")[2]:
            raise error
        want = f"{name}:{message}".removesuffix(":")
        got = want if is_worded_by_python(error, message, program) else f"{type(error).__name__}: {error}"
    got, want = got.removesuffix("\n"), want.removesuffix("\n")
    return (Shown(got or "None"), Shown(want)) if as_values else (got, want)
