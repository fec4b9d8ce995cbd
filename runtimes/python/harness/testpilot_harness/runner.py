"""Real pytest, started once before the snapshot, then asked to collect and run."""

import copy
import functools
import inspect
import marshal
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

from . import host, observe, program, watch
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
            if given and not set(tested.names).isdisjoint(code.co_names):
                loaded = tested.module or tested.load()
                vars(loaded)["__getattr__"] = program.missing_name
                sys.modules.update(dict.fromkeys(tested.names, loaded))
            exec(code, vars(module))
        finally:
            if not given:  # Given tests get a copy of the program that these cases have not touched.
                tested.forget()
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
        # `from program import *` also brings in the program's helpers that are named like tests.
        self.session.items = [item for item in items if defined_in(item) not in watch.user_files]
        return self.session.items

    def run(self, item: pytest.Item, following: pytest.Item | None, attempt: Attempt) -> Attempt:
        self.attempt, self.skipped, self.notes, self.sides = attempt, False, [], []
        with attempt:
            runtestprotocol(item, log=False, nextitem=following)
        if attempt.error:
            observe.sides[:] = self.sides
        return attempt

    def shortcut(self, item: Any) -> Callable[[], object]:
        """A way to run the item against many candidates: a direct call, where pytest would add nothing to it."""
        arguments = item.callspec.params if hasattr(item, "callspec") else {}
        fresh_arguments = copier(arguments)
        fixtures = [name for name in item.fixturenames if name not in arguments and not name.startswith("_unittest")]
        marked = any(mark.name != "parametrize" or mark.kwargs.get("indirect") for mark in item.iter_markers())
        cls, test = item.cls, item.obj
        if cls and issubclass(cls, unittest.TestCase):
            plain_class = cls.setUpClass.__func__ is unittest.TestCase.setUpClass.__func__  # type: ignore[attr-defined]
            if plain_class and not marked and set(fixtures) <= {"request"}:
                module = item.module
                return lambda: getattr(module, cls.__name__, cls)(item.name).debug()
        elif not (cls or fixtures or marked or inspect.iscoroutinefunction(test)):
            return (lambda: test(**fresh_arguments())) if arguments else test

        def through_pytest() -> None:
            arguments.update(fresh_arguments())
            self.attempt, self.skipped = Attempt(0, 0, False), False
            runtestprotocol(item, log=False, nextitem=None)
            if "tmp_path" in fixtures:
                for folder in Path("/tmp/pytest").iterdir():
                    shutil.rmtree(folder, ignore_errors=True)
            if self.attempt.error or self.skipped:
                raise self.attempt.error or pytest.skip.Exception()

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


def defined_in(item: pytest.Item) -> str | None:
    code = getattr(getattr(item, "obj", None), "__code__", None)
    return code.co_filename if code else None


def copier(arguments: dict[str, object]) -> Callable[[], dict[str, object]]:
    """A program that changes its argument must not change it for the next candidate."""
    try:
        return functools.partial(marshal.loads, marshal.dumps(arguments))
    except ValueError:
        return functools.partial(copy.deepcopy, copy.deepcopy(arguments))


def install() -> None:
    nodes.Node._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign,assignment]
