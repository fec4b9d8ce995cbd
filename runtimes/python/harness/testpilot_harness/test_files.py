"""Keeps the tests' source and expected results from the program. The source comes with the job and is never on disk."""

import importlib.machinery
import os
import posixpath
import sys
from collections.abc import Sequence
from types import ModuleType

from . import capabilities, observe, watch
from .job_types import Source


def keep_from_program(paths: list[str]) -> None:
    """Files of expected results are on disk for the tests to find, and only their code may open or move one."""
    private = set(paths)

    def refuse(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("open", "os.rename") and isinstance(arguments[0], (str, bytes, os.PathLike)):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            is_private = any(file == path or (event != "open" and file.startswith(f"{path}/")) for file in private)
            if is_private and watch.user_stack(sys._getframe()):
                name = posixpath.basename(path)
                description = f"`{name}` for the program: it holds the tests' expected results"
                capabilities.refusing(("expected_results_file", name), description)()

    if private:
        sys.addaudithook(refuse)


class Importer:
    """Lets a test file import another, or a helper module, as it could from disk."""

    def __init__(self, sources: list[Source]) -> None:
        self.texts = {source["path"]: source["text"] for source in sources if source["kind"] in ("given", "helper")}
        self.folders = sorted({"/work", *map(posixpath.dirname, self.texts)}, key=lambda folder: (-len(folder), folder))

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        for folder in path or self.folders:
            stem = f"{folder}/{name.rpartition('.')[2]}"
            is_package = any(file.startswith(f"{stem}/") for file in self.texts)
            if is_package or f"{stem}.py" in self.texts:
                origin = f"{stem}/__init__.py" if is_package else f"{stem}.py"
                spec = importlib.machinery.ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
                spec.submodule_search_locations = [stem] if is_package else None
                return spec
        return None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__file__ = str(module.__spec__ and module.__spec__.origin)
        vars(module).update(observe.HOOKS)
        exec(observe.compile_tests(self.texts.get(path, ""), path), vars(module))
