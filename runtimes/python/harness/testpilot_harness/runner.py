"""Real pytest, started once before the snapshot, then asked to collect and run."""

import copy
import inspect
import shutil
import sys
import unittest
from collections.abc import Callable, Generator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest
from _pytest import config as pytest_config
from _pytest import nodes
from _pytest.runner import runtestprotocol

from . import host, observe, program
from .attempt import Attempt

# These need a terminal, file descriptors or a disk, or only format output that nobody reads.
UNUSED_PLUGINS = "cacheprovider faulthandler terminal terminalprogress logging junitxml pastebin doctest stepwise"
UNUSED_PLUGINS += " setuponly setupplan unraisableexception threadexception warnings"


class TestFile(pytest.Module):
    def _getobj(self) -> ModuleType:
        module = ModuleType(self.path.stem)
        vars(module).update(observe.HOOKS, __file__=str(self.path))
        sys.modules.setdefault(module.__name__, module)
        code = observe.compile_tests(self.path.read_bytes(), str(self.path))
        self.config.pluginmanager.get_plugin("testpilot").run_file(module, code)  # type: ignore[union-attr]
        return module


class Runner:
    def __init__(self, root: str) -> None:
        self.files: dict[ModuleType, CodeType] = {}
        self.broken_files: list[tuple[str, BaseException]] = []
        self.skipped = False
        self.attempt = Attempt(0, 0, False)
        self.notes: list[str] = []
        self.sides: list[object] = []
        self.program: program.Program
        flags = [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
        flags += ["-s", "--assert=plain", "--basetemp=/tmp/pytest", f"--rootdir={root}", "--noconftest", root]
        self.config = pytest_config._prepareconfig(flags)
        self.config.pluginmanager.register(self, "testpilot")
        self.session = pytest.Session.from_config(self.config)
        self.config._do_configure()
        self.config.hook.pytest_sessionstart(session=self.session)

    def run_file(self, module: ModuleType, code: CodeType) -> None:
        """Runs a test file's top level, which binds it to the current version of the program."""
        self.files[module] = code
        tested = self.program
        given = not str(module.__file__).startswith("/tests/")
        shadowed = {name: sys.modules.get(name) for name in tested.names if given and name in sys.stdlib_module_names}
        tested.collecting = True
        try:
            if given and any(name.partition(".")[0] in code.co_names or name in code.co_names for name in tested.names):
                loaded = tested.load() if tested.module is None or len(self.files) > 1 else tested.module
                vars(loaded)["__getattr__"] = program.missing_name
                sys.modules.update(dict.fromkeys(tested.names, loaded))
            exec(code, vars(module))
        finally:
            tested.collecting = False
            if tested.module:
                vars(tested.module).pop("__getattr__", None)
            for name, standard in shadowed.items():
                sys.modules.pop(name, None)
                if standard:
                    sys.modules[name] = standard

    def rebind(self) -> None:
        for module, code in self.files.items():
            self.run_file(module, code)

    def collect(self, paths: list[str]) -> list[pytest.Item]:
        items: list[pytest.Item] = []
        for path in map(Path, paths):
            file = TestFile.from_parent(self.session, path=path, nodeid=path.name)
            try:
                if path.name == "conftest.py":
                    self.session._fixturemanager.parsefactories(holder=file.obj, node=self.session)
                else:
                    _ = file.obj
                    items += self.session.genitems(file)
            except BaseException as error:
                self.files = {module: code for module, code in self.files.items() if module.__file__ != str(path)}
                self.broken_files.append((path.name, error))
        self.session.items = items
        return items

    def run(self, item: pytest.Item, following: pytest.Item | None, attempt: Attempt) -> Attempt:
        self.attempt, self.skipped, self.notes, self.sides = attempt, False, [], []
        with attempt:
            runtestprotocol(item, log=False, nextitem=following)
        observe.sides[:] = self.sides
        return attempt

    def shortcut(self, item: Any) -> Callable[[Attempt], Attempt]:
        """A way to run the item against many candidates: a direct call, where pytest would add nothing to it."""
        arguments = dict(item.callspec.params) if hasattr(item, "callspec") else {}
        pristine = copy.deepcopy(arguments) if arguments else arguments
        fixtures = [name for name in item.fixturenames if name not in arguments and not name.startswith("_unittest")]
        marked = any(mark.name != "parametrize" for mark in item.iter_markers())
        indirect = any(mark.kwargs.get("indirect") for mark in item.iter_markers())
        cls = item.cls
        if cls and issubclass(cls, unittest.TestCase):
            plain_class = cls.setUpClass.__func__ is unittest.TestCase.setUpClass.__func__  # type: ignore[attr-defined]
            if plain_class and not marked and set(fixtures) <= {"request"}:
                return lambda attempt: attempt.run(getattr(item.module, cls.__name__, cls)(item.name).debug)
        elif not (cls or fixtures or marked or indirect or inspect.iscoroutinefunction(item.obj)):
            if not arguments:
                return lambda attempt: attempt.run(item.obj)
            return lambda attempt: attempt.run(lambda: item.obj(**copy.deepcopy(pristine)))

        def through_pytest(attempt: Attempt) -> Attempt:
            if arguments:
                item.callspec.params.update(copy.deepcopy(pristine))
            self.run(item, None, attempt)
            if self.skipped:
                attempt.error = attempt.error or pytest.skip.Exception()
            if "tmp_path" in fixtures:
                for folder in Path("/tmp/pytest").iterdir():
                    shutil.rmtree(folder, ignore_errors=True)
            return attempt

        return through_pytest

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Generator[None]:
        # pytest reads the clock too: only what happens during the test itself counts.
        host.take_notes()
        try:
            yield
        finally:
            self.notes = host.take_notes()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        self.skipped |= report.skipped
        if report.failed and self.attempt.error is None:
            self.attempt.error = call.excinfo.value if call.excinfo else AssertionError("expected to fail, but passed")
            self.sides = observe.sides.copy()  # A later subtest would overwrite them.
        return report


def install() -> None:
    nodes.Node._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign]
