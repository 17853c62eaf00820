"""Begins a campaign: on which theatre, and how hard."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageOps

from rotorwash.app.screens.planning.theatres import offered_theatres
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.career.campaign.founding import begin_campaign
from rotorwash.career.campaign.state import SORTIES, Campaign
from rotorwash.content.theatres.ground import build_ground
from rotorwash.content.theatres.theatre import Theatre, load_theatre
from rotorwash.maps.relief import Window, relief
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import MUTED, WARNING
from rotorwash.view.menus.art import draw_texture, texture_of
from rotorwash.view.menus.controls import Button, among
from rotorwash.view.menus.page import FOOT, HEAD, Column, Page
from rotorwash.view.menus.widgets import Drawing, Fact, Gap, Heading, Text, Widget

_DIFFICULTIES = {
    "easy": "Novices, in light vehicles, with a gun at each site.",
    "standard": "Regulars, with tanks, and a Shilka or an Igla here and there.",
    "hard": "Veterans, with missiles and gunships. Half of their air defence is not on your map.",
}
_ABOUT = (
    f"You have {SORTIES} sorties to drive the front back. What you destroy stays destroyed, and what you "
    "miss is there the next time.\n\nLosses count here. A crew that is shot down waits for you to come back "
    "for it, and does not wait long."
)
_PICTURE_PX = 1100
_SEEDS = 1_000_000
_PLATE_EDGES = 36.0


class _Survey(NamedTuple):
    theatre: Theatre
    picture: Image.Image


def room_for_a_map(shell: Shell) -> float:
    """The height of the tallest drawing that a column shows whole."""
    return 2.0 * shell.board.canvas.half_height - HEAD - FOOT - _PLATE_EDGES


class CampaignStart(Screen):
    """`then` makes the screen that takes its place."""

    def __init__(self, shell: Shell, then: Callable[[Shell], Screen]) -> None:
        super().__init__(shell)
        self._then, self._difficulty = then, "standard"
        self._names = offered_theatres()
        self._surveys: dict[str, Future[_Survey]] = {}
        self._choose(next(iter(self._names)))

    def page(self) -> Page:
        levels = {each: each.title() for each in _DIFFICULTIES}
        choose_level = partial(setattr, self, "_difficulty")
        widgets: list[Widget] = [
            Button("Begin the campaign", self._begin, is_main=True),
            among("Theatre", self._theatre, self._names, self._choose, "Where the front lies."),
            among("Difficulty", self._difficulty, levels, choose_level, _DIFFICULTIES[self._difficulty]),
            Heading("The campaign"),
            Text(_ABOUT, size=15),
            Heading("The theatre"),
        ]
        height, survey = room_for_a_map(self.shell), self._surveys[self._theatre]
        picture: Widget = Gap(height)
        if survey.done() and (error := survey.exception()):
            widgets.append(Text(str(error), WARNING, 14))
        elif survey.done():
            theatre = survey.result().theatre
            far = self.shell.units.far._replace(decimals=0)
            across_m, up_m = (2.0 * each for each in theatre.half_size_m)
            low, high = (self.shell.units.height.text(float(f(theatre.heights_m))) for f in (np.min, np.max))
            widgets += (
                Text(theatre.manifest.title, size=15),
                Fact("Size", f"{far.figure(across_m)} by {far.text(up_m)}"),
                Fact("Ground", f"{low} to {high}"),
                Text(theatre.manifest.credit, MUTED, 12),
            )
            picture = Drawing(theatre.digest, height, partial(_draw, survey.result(), height))
        return Page("Campaign", "A new campaign", [Column([*widgets, Gap(6)], 350), Column([picture], 0)])

    def _choose(self, theatre: str) -> None:
        self._theatre = theatre
        if theatre not in self._surveys:
            self._surveys[theatre] = self.shell.background.begin(partial(_survey, theatre))

    def _begin(self) -> None:
        work = partial(begin_campaign, self._theatre, self._difficulty, secrets.randbelow(_SEEDS))
        self.shell.wait_for("The enemy is digging in", "No campaign was begun", work, self._keep)

    def _keep(self, campaign: Campaign) -> None:
        shell = self.shell
        if shell.profile and shell.keep_profile(replace(shell.profile, campaign=campaign)):
            shell.swap(self, self._then(shell))


def _survey(reference: str) -> _Survey:
    theatre = load_theatre(reference)
    ground = build_ground(theatre, [], theatre.manifest.cover.sea_level_m)
    window = Window.whole(ground)
    longest_m = max(window.width_m, window.height_m)
    width_px, height_px = (
        max(round(_PICTURE_PX * each / longest_m), 2) for each in (window.width_m, window.height_m)
    )
    return _Survey(theatre, relief(ground, window, (width_px, height_px), theatre=theatre.manifest).image)


def _draw(survey: _Survey, height: float, node: Node, width: float) -> None:
    """It fills the room, and what does not fit is cut off."""
    size = round(_PICTURE_PX * width / max(width, height)), round(_PICTURE_PX * height / max(width, height))
    draw_texture(
        node, texture_of(ImageOps.fit(survey.picture, size)), (0.5 * width, -0.5 * height), width, height
    )
