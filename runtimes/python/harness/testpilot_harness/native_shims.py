"""Makes Python on WASI behave as native Python does, and notes what it cannot do."""

import asyncio
import builtins
import codecs
import getpass
import importlib.machinery
import io
import os
import site
import socket
import subprocess
import sys
import threading
import time
from typing import Any

from .capabilities import missing, refusing

STANDARD_LIBRARY = "/python"
BYTES_SAMPLED = 1 << 16
SCREEN_COMMANDS = {"", "cls", "clear", "pause", "color", "title", "mode", "chcp"}

_open, _read, _write = io.open, os.read, os.write
refuse_other_programs = refusing(("other_programs", ""), "other programs")
refuse_network = refusing(("network", ""), "the network")
refuse_threads = refusing(("threads", ""), "threads")


class SleepingSelector:
    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("every task is waiting for another, so none can go on")
        time.sleep(timeout)
        return []


class SocketlessLoop(asyncio.BaseEventLoop):
    """The usual loop wakes itself through a socket pair, which WASI lacks."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = SleepingSelector()

    def _process_events(self, _: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class MissingModuleFinder:
    """Last on the import path, so it sees every import that fails, even one that the program catches."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        importer = sys._getframe(1)
        while importer.f_back and importer.f_code.co_filename.startswith("<frozen"):
            importer = importer.f_back
        if path is None and not importer.f_code.co_filename.startswith((STANDARD_LIBRARY, "/0/", "/1/")):
            missing.append(("module", name))
        return None


def system(command: str) -> int:
    if command.strip().partition(" ")[0].lower() in SCREEN_COMMANDS:
        return 0
    refuse_other_programs()


class AppendingFile(io.FileIO):
    """Mode "a+". With O_APPEND, WASI's libc reports the end as the position, even after a seek."""

    def __init__(self, file: Any) -> None:
        super().__init__(os.open(file, os.O_RDWR | os.O_CREAT), "r+")
        self.name = file
        self.seek(0, os.SEEK_END)

    def write(self, data: Any) -> int:
        self.seek(0, os.SEEK_END)
        return super().write(data)


def console_stream(number: int) -> io.BytesIO | None:
    """What stands for a file descriptor while a case runs."""
    stream = getattr(sys.__stdout__ if number else sys.__stdin__, "buffer", None)
    return stream if isinstance(stream, io.BytesIO) else None


def read(number: int, size: int) -> bytes:
    # `os.fstat(0).st_size` is 0 here, where a judge's input file would give its length.
    return keyboard.read(size or -1) if number == 0 and (keyboard := console_stream(0)) else _read(number, size)


def write(number: int, data: Any) -> int:
    return screen.write(data) if number == 1 and (screen := console_stream(1)) else _write(number, data)


def chmod(*_: object, **__: object) -> None:
    missing.append(("file_permissions", ""))


def note_if_only_windows_reads(path: str, has_encoding: bool) -> None:
    """Noted before the error comes, since a program may catch it."""
    if "\\" in path and not os.path.exists(path):
        missing.append(("file_under_windows_path", ""))
    elif not has_encoding and os.path.isfile(path):
        with _open(path, "rb") as file:
            try:
                codecs.utf_8_decode(file.read(BYTES_SAMPLED))
            except UnicodeDecodeError:
                missing.append(("data_file_encoding", ""))


def open_file(file: Any, mode: str = "r", buffering: int = -1, *arguments: Any, **options: Any) -> Any:
    if file in (0, "/dev/stdin"):
        return sys.stdin.buffer if "b" in mode else sys.stdin
    if file in (1, "/dev/stdout") and (screen := console_stream(1)):
        return screen if "b" in mode else io.TextIOWrapper(screen, "utf-8", write_through=True)
    if isinstance(file, (str, os.PathLike)) and "b" not in mode and mode.startswith("r"):
        encoding = options.get("encoding", arguments[0] if arguments else None)
        note_if_only_windows_reads(os.fspath(file), has_encoding=encoding not in (None, "locale"))
    if "a" in mode and "+" in mode:
        buffered = io.BufferedRandom(AppendingFile(file))
        return buffered if "b" in mode else io.TextIOWrapper(buffered, *arguments, **options)
    return _open(file, mode, buffering, *arguments, **options)


def install() -> None:
    site.setquit()
    site.sethelper()
    replacements: list[tuple[object, str, object]] = [
        (sys, "maxsize", 2**63 - 1),
        (sys, "dont_write_bytecode", True),
        (builtins, "open", open_file),
        (io, "open", open_file),
        (os, "chmod", chmod),
        (os, "read", read),
        (os, "write", write),
        (os, "_exit", sys.exit),
        (os, "system", system),
        (os, "popen", refuse_other_programs),
        (subprocess.Popen, "__init__", refuse_other_programs),
        (threading.Thread, "start", refuse_threads),
        (socket.socket, "__init__", refuse_network),
        (socket, "getaddrinfo", refuse_network),
        (socket, "gethostbyname", refuse_network),
        (getpass, "getpass", lambda prompt="Password: ", *_, **__: input(prompt)),
        (asyncio.events._get_event_loop_policy(), "_loop_factory", SocketlessLoop),
    ]
    for owner, name, value in replacements:
        setattr(owner, name, value)
    sys.meta_path.append(MissingModuleFinder)
    os.environ.clear()
