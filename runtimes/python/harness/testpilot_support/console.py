"""Types for a program and reads what it prints."""

import builtins
import io
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType

# Programs wait like this so that their window stays open. No sample run shows it.
PAUSE = re.compile(r"(?i)(press|hit)\W+(enter|return|any key)|按.*(键|回车)")


def tidy(text: str) -> str:
    """Drops what a reader cannot see: trailing spaces, line endings, blank lines at either end."""
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


class Console:
    """Stands in for the keyboard and the screen, and keeps prompts apart from output."""

    def __init__(self, typed: str = "") -> None:
        self.keyboard = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
        self.written = io.BytesIO()
        self.display = io.TextIOWrapper(self.written, "utf-8", "backslashreplace", "\n", write_through=True)
        self.prompts: list[tuple[int, str, str]] = []
        self.unanswered = 0

    def input(self, prompt: object = "") -> str:
        line = sys.stdin.readline()
        if not line and PAUSE.search(str(prompt)):
            return ""
        if not line:
            self.unanswered += 1
            raise EOFError("EOF when reading a line")
        self.prompts.append((self.written.tell(), str(prompt), line))
        return line.removesuffix("\n")

    def __enter__(self) -> "Console":
        self.saved = sys.stdin, sys.stdout, builtins.input
        sys.stdin, sys.stdout, builtins.input = self.keyboard, self.display, self.input
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdin, sys.stdout, builtins.input = self.saved

    @property
    def output(self) -> str:
        """What was printed, without prompts."""
        return tidy(self.written.getvalue().decode(errors="replace"))

    @property
    def lines(self) -> str:
        """`output` without blank lines, which a transcript cannot tell from a prompt's own."""
        return "\n".join(line for line in self.output.split("\n") if line)

    def exact(self, echo: bool = False) -> str:
        """Every character written, prompts included; with `echo`, the typed lines too."""
        written, parts, start = self.written.getvalue(), [], 0
        for end, prompt, line in self.prompts:
            parts += [written[start:end].decode(errors="replace"), prompt, line * echo]
            start = end
        return "".join(parts) + written[start:].decode(errors="replace")


def compile_script(path: str) -> CodeType:
    return compile(Path(path).read_bytes(), path, "exec")


def run_script(path: str, typed: str = "") -> Console:
    module = type(sys)("__main__")
    module.__file__ = path
    saved = sys.modules["__main__"], sys.argv
    sys.modules["__main__"], sys.argv = module, [path]
    try:
        with Console(typed) as console:
            exec(compile_script(path), vars(module))
    except SystemExit as stop:
        if isinstance(stop.code, str):  # Python shows this message.
            print(stop.code, file=console.display)
    finally:
        sys.modules["__main__"], sys.argv = saved
    return console


def printed_by(call: Callable[[], object]) -> str:
    with Console() as console:
        call()
    return console.output


def shown_by(call: Callable[[], object], expected: str) -> str:
    """What `>>>` shows for the call. Gives `expected` back when the two differ only in how a value is spelt."""
    with Console() as console:
        value = call()
        if value is not None:
            print(repr(value))
    shown = console.output
    if value is not None and expected in (tidy(repr(value)), tidy(str(value))):
        return expected
    if shown.split() == expected.split() and "\t" in shown:
        return expected
    if "..." in expected:
        import doctest

        if doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS):
            return expected
    return shown
