"""Types for a program and reads what it prints."""

import builtins
import io
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .marker import same_output

# Programs wait like this so that their window stays open. No sample run shows it.
PAUSE = re.compile(r"(?i)(press|hit)\W+(enter|return|any key)|按.*(键|回车)")
ASKING = re.compile(r"(?i)[:?>\uff1a\uff1f]\s*$|\b(enter|input|type|please|choose|give)\b|输入")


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
        self.first_unanswered: tuple[int, str] | None = None
        self.errors = io.StringIO()
        self.code: CodeType | None = None

    def input(self, prompt: object = "") -> str:
        if sys.stdout is not self.display:  # A test is reading the screen itself, prompts and all.
            sys.stdout.write(str(prompt))
        line = sys.stdin.readline()
        if not line and PAUSE.search(str(prompt)):
            return ""
        if not line:
            self.unanswered += 1
            self.first_unanswered = self.first_unanswered or (self.written.tell(), str(prompt))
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

    def marked(self, expected: str, tolerance: float = 0.0, with_errors: bool = False) -> str:
        """What was printed; or `expected`, if a marker would take the two for the same."""
        output = self.output
        if output == expected:
            return expected
        written, lines, start = self.written.getvalue(), [], 0
        for end, prompt, _ in self.prompts:
            # What is printed just before an `input()` with no prompt of its own may be its prompt.
            before, _, last = written[start:end].decode(errors="replace").rstrip().rpartition("\n")
            if not prompt.strip(" >:") and ASKING.search(last):
                lines += [*((line, False) for line in before.split("\n")), (last, True)]
                start = end
        lines += [(line, False) for line in written[start:].decode(errors="replace").split("\n")]
        lines = [(line.rstrip(), is_prompt) for line, is_prompt in lines if line.strip()]
        errors = set(tidy(self.errors.getvalue()).split("\n")) - set(output.split("\n")) if with_errors else ()
        wanted = "\n".join(line for line in expected.split("\n") if line not in errors)
        if same_output(lines, wanted, "".join(line for _, _, line in self.prompts), tolerance):
            return expected
        kept = [line for line, is_prompt in lines if not is_prompt or line in expected]
        return "\n".join(kept) if len(kept) < len(lines) or "\n\n" not in expected else output

    def exact(self, echo: bool = False) -> str:
        """Every character written, prompts included; with `echo`, the typed lines too."""
        written, parts, start = self.written.getvalue(), [], 0
        for end, prompt, line in self.prompts:
            parts += [written[start:end].decode(errors="replace"), prompt, line * echo]
            start = end
        return "".join(parts) + written[start:].decode(errors="replace")


def compile_script(path: str) -> CodeType:
    return compile(Path(path).read_bytes(), path, "exec")


def run_main(code: CodeType, names: dict[str, Any], console: Console, argv: list[str]) -> None:
    module = type(sys)("__main__")
    vars(module).update(names, __name__="__main__")
    saved = sys.modules["__main__"], sys.argv, sys.stderr
    sys.modules["__main__"], sys.argv, sys.stderr = module, argv, console.errors
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        if isinstance(stop.code, str):  # Python shows this message.
            print(stop.code, file=console.display)
    finally:
        sys.modules["__main__"], sys.argv, sys.stderr = saved


def run_script(path: str, typed: str = "", arguments: Sequence[str] = (), restarts: int = 0) -> Console:
    with Console(typed) as console:
        # `quit()` closes the keyboard, which the next run needs.
        console.keyboard.buffer.close = lambda: None  # type: ignore[method-assign]
        for _ in range(1 + restarts):
            console.code = compile_script(path)
            run_main(console.code, {"__file__": path}, console, [path, *arguments])
    return console


def run_driver(program: ModuleType, code: str, typed: str = "", arguments: Sequence[str] = ()) -> Console:
    """Runs an assignment's code against the program's definitions, which it may import under any name."""
    path = Path(program.__file__ or "")

    def import_module(name: str, *rest: Any, **options: Any) -> ModuleType:
        first = name.partition(".")[0]
        is_beside = first != path.stem and path.with_name(f"{first}.py").exists()
        return __import__(name, *rest, **options) if is_beside or first in sys.stdlib_module_names else program

    names = {**vars(program), "__builtins__": {**vars(builtins), "__import__": import_module}}
    with Console(typed) as console:
        names["__builtins__"]["input"] = console.input
        run_main(compile(code, "<example>", "exec"), names, console, [str(path), *arguments])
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
