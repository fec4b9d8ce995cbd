"""`turtle` without a window: the standard library's own geometry and pen, which draw into a record."""

import importlib.util
import sys
import types
from collections.abc import Callable
from typing import Any

from testpilot_support.console import Console

from . import drawing


def nothing(*_: object, **__: object) -> None:
    return None


def without_tkinter() -> Any:
    stand_in = types.ModuleType("tkinter")
    vars(stand_in).update(Frame=object, Canvas=object, Tk=object, ROUND="round", simpledialog=None)
    saved, sys.modules["tkinter"] = sys.modules.get("tkinter"), stand_in
    try:
        return importlib.import_module("turtle")
    finally:
        del sys.modules["tkinter"]
        if saved:
            sys.modules["tkinter"] = saved


def install() -> None:
    turtle = without_tkinter()

    def silent(original: type) -> dict[str, Callable[..., None]]:
        return {name: nothing for name in dir(original) if not name.startswith("_")}

    class Screen(type("SilentScreen", (), silent(turtle._Screen))):  # type: ignore[misc]
        def window_width(self) -> int:
            return 800

        def window_height(self) -> int:
            return 600

        def bgcolor(self, *color: Any) -> str:
            if color:
                drawing.current().background = drawing.color(color[0] if len(color) == 1 else color)
            return drawing.current().background

        def textinput(self, title: str, prompt: str) -> str:
            return input(prompt)

        def numinput(self, title: str, prompt: str, *_: object, **__: object) -> float:
            return float(input(prompt))

    screen = Screen()

    class Turtle(turtle.TNavigator, turtle.TPen, type("SilentTurtle", (), silent(turtle.Turtle))):  # type: ignore[misc,name-defined]
        def __init__(self, *_: object, **__: object) -> None:
            turtle.TNavigator.__init__(self)
            turtle.TPen.__init__(self)
            self.screen, self.undobuffer = screen, None
            self.outline: list[drawing.Point] | None = None
            self.below = 0

        def _goto(self, end: Any) -> None:
            picture, start, self._position = drawing.current(), drawing.point(self.position()), end
            if self._drawing and start != drawing.point(end):
                picture.add_line(start, drawing.point(end), self._pencolor, self._pensize)
            if self.outline is not None and len(self.outline) < drawing.MAX_POINTS:
                self.outline.append(drawing.point(end))

        def begin_fill(self) -> None:
            self.outline, self.below = [drawing.point(self._position)], max(0, len(drawing.current().shapes) - 1)

        def filling(self) -> bool:
            return self.outline is not None

        def end_fill(self) -> None:
            if self.outline and len(self.outline) > 2:
                shapes = drawing.current().shapes
                # The line that it began on may go on as its border, which lies above it.
                is_border = self.below < len(shapes) and self.outline[1] in shapes[self.below]["points"]
                drawing.current().add("fill", self.outline, self._fillcolor, at=self.below + (not is_border))
            self.outline = None

        def dot(self, size: Any = None, *color: Any) -> None:
            if isinstance(size, (str, tuple)):
                size, color = None, (size,)
            paint = self._colorstr(color) if color else self._pencolor
            drawing.current().add("dot", [drawing.point(self._position)], paint, size or self._pensize + 4)

        def stamp(self) -> None:
            self.dot(8)

        def write(self, arg: object, *_: object, font: Any = ("", 8), **__: object) -> None:
            size = font[1] if isinstance(font, (tuple, list)) and len(font) > 1 and type(font[1]) is int else 8
            drawing.current().add("text", [drawing.point(self._position)], self._pencolor, size, str(arg)[:200])

        def clear(self) -> None:
            drawing.current().shapes.clear()

        def _colorstr(self, color: Any) -> Any:
            return color[0] if isinstance(color, tuple) and len(color) == 1 else color

        _color = _colorstr

        def getscreen(self) -> Screen:
            return screen

    pen = Turtle()
    fresh, enter = dict(vars(pen)), Console.__enter__

    def enter_with_a_fresh_pen(console: Console) -> Console:
        pen.__dict__.update(fresh)
        return enter(console)

    Console.__enter__ = enter_with_a_fresh_pen  # type: ignore[method-assign]
    drawing.install()
    vars(turtle).update({name: getattr(screen, name) for name in turtle._tg_screen_functions})
    vars(turtle).update({name: getattr(pen, name) for name in turtle._tg_turtle_functions})
    vars(turtle).update(Turtle=Turtle, Pen=Turtle, RawTurtle=Turtle, Screen=lambda: screen, done=nothing)
