"""`turtle` without a window: the standard library's own geometry and pen, and no drawing."""

import importlib.util
import sys
import types
from collections.abc import Callable
from typing import Any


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

        def _colorstr(self, color: Any) -> Any:
            return color[0] if isinstance(color, tuple) and len(color) == 1 else color

        _color = _colorstr

        def getscreen(self) -> Screen:
            return screen

    pen = Turtle()
    vars(turtle).update({name: getattr(screen, name) for name in turtle._tg_screen_functions})
    vars(turtle).update({name: getattr(pen, name) for name in turtle._tg_turtle_functions})
    vars(turtle).update(Turtle=Turtle, Pen=Turtle, RawTurtle=Turtle, Screen=lambda: screen, done=nothing)
