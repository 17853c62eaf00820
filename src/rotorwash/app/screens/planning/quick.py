"""Picks any installed mission."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rotorwash.app.screens.planning.made_to_order import MadeToOrder
from rotorwash.app.screens.planning.preview import PreviewScreen
from rotorwash.app.shell.inquiry import Inquiry
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.mission_facts import spec_in
from rotorwash.base.errors import InputError
from rotorwash.content.missions.mission import installed_missions
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.view.drawing.palette import MUTED, WARNING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Heading

_FIRST = "first-light"


@dataclass(frozen=True)
class _Listed:
    path: Path
    title: str
    difficulty: str = ""
    detail: str = " "
    is_faulty: bool = False

    def __call__(self) -> Scenario:
        return load_scenario(str(self.path))


class Quick(PreviewScreen):
    """It opens on the missions' ids, and reads their files meanwhile."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        paths = sorted(installed_missions().items(), key=lambda each: (each[0] != _FIRST, each[0]))
        self._unread = tuple(_Listed(path, name.replace("-", " ").title()) for name, path in paths)
        self.missions, self._reader = self._unread, Inquiry(shell.background, _read_all)
        self.cursor.at = 0, 2

    def page(self) -> Page:
        bespoke = Button(
            "Made to order", self.opens(MadeToOrder), detail="A new sortie of any kind, on any theatre"
        )
        rows = (
            Button(
                each.title,
                partial(self.brief, each, each.title, "The mission has a fault"),
                each.difficulty,
                each.detail,
                WARNING if each.is_faulty else MUTED,
            )
            for each in self.missions
        )
        return Page("Rotorwash", "Quick mission", [Column((bespoke, Heading("Missions"), *rows), 350)])

    def advance(self, elapsed_s: float) -> None:
        if isinstance(read := self._reader.ask(self._unread), tuple):
            self.missions = read
        if self.cursor.at and (row := self.cursor.at[1] - 2) in range(len(self.missions)):
            self.source = self._unread[row]
        super().advance(elapsed_s)


def _read_all(missions: tuple[_Listed, ...]) -> tuple[_Listed, ...]:
    return tuple(map(_read, missions))


def _read(listed: _Listed) -> _Listed:
    try:
        spec = spec_in(listed.path)
    except InputError as error:
        return replace(listed, difficulty="Faulty", detail=error.faults[0].cause, is_faulty=True)
    theatre = Path(spec.theatre).name.replace("-", " ").title()
    wingmen = f" and {len(spec.wingmen)} more" * bool(spec.wingmen)
    aircraft = Path(spec.player.aircraft).name.removesuffix(".toml").upper()
    return _Listed(listed.path, spec.title, spec.difficulty.capitalize(), f"{theatre} · {aircraft}{wingmen}")
