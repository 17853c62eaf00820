"""The whole game without its window: the real shell on an offscreen display."""

import time
from contextlib import contextmanager

from rotorwash.app.controls.mouse import Click
from rotorwash.app.screens.exits import EXITS
from rotorwash.app.screens.sortie.flying import Flying, take_off
from rotorwash.app.screens.title import Title
from rotorwash.app.shell.dialogs import Wait
from rotorwash.app.shell.settings import Settings
from rotorwash.app.shell.shell import Shell
from rotorwash.career.assignment import Assignment
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality


class Sitting:
    def __init__(self, display, edition="2d"):
        self.said = []
        settings = Settings(preferences=Preferences(Quality.LOW))
        self.shell = Shell(display, settings, edition, EXITS, self.said.append)
        self.shell.push(Title(self.shell))

    @property
    def screen(self):
        return type(self.shell.top).__name__

    @property
    def flying(self):
        return next(each for each in self.shell.screens if isinstance(each, Flying))

    @property
    def commands(self):
        return [each.command for each in self.flying.flight.recorder.recording().commands]

    @property
    def words(self):
        """All that the top screen says."""
        return str(self.shell.top.page() or self.shell.top.card())

    def fly(self, scenario, **assignment):
        take_off(self.shell, Assignment(scenario, **assignment))
        self.settle()

    def settle(self):
        self.shell.advance(0.0)
        while self.shell.screens and isinstance(self.shell.top, Wait):
            time.sleep(0.01)
            self.shell.advance(0.0)

    def tap(self, *meanings):
        for meaning in meanings:
            self.shell.top.press(meaning)
            if self.shell.screens:
                self.shell.top.release(meaning)
            self.settle()

    def wait(self, seconds, frames_a_second=10):
        for _ in range(round(seconds * frames_a_second)):
            self.shell.advance(1 / frames_a_second)

    def click(self, *labels, across=0.9):
        """On the rows whose labels begin so, scrolling to each if need be."""
        board = self.shell.board
        for label in labels:
            top = self.shell.top
            columns = board.lay_out(top.page(), top.cursor).columns
            rows = {(c, r): row for c, column in enumerate(columns) for r, row in enumerate(column.rows)}
            found = [at for at, row in rows.items() if getattr(row, "label", "").startswith(label)]
            assert found, f"no {label!r} on {self.words}"
            top.cursor.at = column, row = found[0]
            left, up, width, height = board.lay_out(top.page(), top.cursor).columns[column].shown[row]
            x, y = left + across * width, up - 0.5 * height
            top.point(Click(x / board.canvas.half_width, y / board.canvas.half_height))
            self.settle()

    def picture(self, path):
        self.shell.advance(0.0)
        self.shell.display.save_screenshot(path)


@contextmanager
def sitting(size=(320, 180), edition="2d"):
    with Display(size, offscreen=True) as display:
        seated = Sitting(display, edition)
        try:
            yield seated
        finally:
            seated.shell.close()
