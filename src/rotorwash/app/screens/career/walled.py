"""A screen whose columns fill the window, with a plain wall behind them in place of the hall."""

from rotorwash.app.shell.screen import Screen
from rotorwash.view.drawing.canvas import cleared
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.menus.board import WALL

_BEYOND_ANY_CANVAS = 20_000.0


class Walled(Screen):
    fills_the_window = True

    def enter(self) -> None:
        wall = Sketch().box((0.0, 0.0), _BEYOND_ANY_CANVAS, _BEYOND_ANY_CANVAS, WALL)
        wall.attach(cleared(self.shell.board.behind))

    def leave(self) -> None:
        cleared(self.shell.board.behind)
