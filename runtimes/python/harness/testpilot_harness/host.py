"""The calls that leave the guest. While the snapshot is being made there is no host, so they do nothing."""

import json
from collections.abc import Callable
from typing import Any

import wit_world

type Json = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
_send: Callable[[str], None] = lambda _: None  # noqa: E731
refuel: Callable[[int], None] = lambda _: None  # noqa: E731
fuel_used: Callable[[], int] = int
take_notes: Callable[[], list[str]] = list
reset_files: Callable[[], None] = lambda: None  # noqa: E731


def connect() -> None:
    global _send, refuel, fuel_used, take_notes, reset_files
    _send, refuel, fuel_used = wit_world.emit, wit_world.refuel, wit_world.fuel_used
    take_notes, reset_files = wit_world.take_notes, wit_world.reset_files


def emit(event: str, **fields: object) -> None:
    # A program can make lone surrogates, which cannot cross the boundary.
    _send(_encode({"event": event, **fields}).encode(errors="replace").decode())
