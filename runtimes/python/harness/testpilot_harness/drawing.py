"""What turtles have drawn during one run. Lengths are whole tenths of a turtle's step."""

import binascii
from itertools import pairwise
from typing import Any

from testpilot_support.console import Console

from . import host, watch

MAX_POINTS = 20_000
type Point = tuple[int, int]


def point(position: Any) -> Point:
    x, y = (round(max(-1e7, min(1e7, number)) * 10) for number in position)
    return x, y


def color(value: Any) -> str:
    if isinstance(value, str):
        return value.replace(" ", "").lower()[:30]
    scale = 255 if max(value) <= 1 else 1
    return "#" + "".join(f"{max(0, min(255, round(part * scale))):02x}" for part in value)


class Drawing:
    def __init__(self) -> None:
        self.background = "white"
        self.shapes: list[host.Json] = []
        self.points = 0

    def add(self, kind: str, points: list[Point], paint: Any, size: float = 0, text: str = "", at: int = -1) -> None:
        """`at` puts it below the shapes from that position on."""
        self.points += len(points)
        if self.points <= MAX_POINTS:
            shape = {"kind": kind, "points": points, "color": color(paint), "size": point((size, 0))[0], "text": text}
            self.shapes.insert(len(self.shapes) if at < 0 else at, shape)

    def add_line(self, start: Point, end: Point, paint: Any, width: float) -> None:
        last = self.shapes[-1] if self.shapes else {}
        style = ("line", color(paint), point((width, 0))[0])
        if (last.get("kind"), last.get("color"), last.get("size")) != style or last["points"][-1] != start:
            self.add("line", [start, end], paint, width)
        elif self.points < MAX_POINTS:
            self.points += 1
            last["points"].append(end)

    def id(self) -> str:
        """The same for the same picture, in whatever order or direction its lines were drawn."""
        marks = {self.background}
        for shape in self.shapes:
            points, style = shape["points"], (shape["kind"], shape["color"], shape["size"], shape["text"])
            parts = pairwise(points) if shape["kind"] == "line" else [points]
            marks.update(f"{style} {sorted(set(part))}" for part in parts)
        return f"drawing-{binascii.crc32(ascii(sorted(marks)).encode()):08x}"


def current() -> Drawing:
    kept = vars(watch.consoles[-1]) if watch.consoles else {}
    drawing: Drawing = kept.get("drawing") or kept.setdefault("drawing", Drawing())
    return drawing


def described(console: Console) -> host.Json | None:
    drawing = vars(console).get("drawing")
    return drawing and {"id": drawing.id(), "background": drawing.background, "shapes": drawing.shapes}


def install() -> None:
    Console.drawn = lambda console: vars(console).get("drawing", Drawing()).id()  # type: ignore[attr-defined]
