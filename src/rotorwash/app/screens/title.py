"""The first screen."""

from rotorwash.app.screens.career.campaign import campaign_screen
from rotorwash.app.screens.career.new_pilot import NewPilot
from rotorwash.app.screens.career.pilots import Pilots
from rotorwash.app.screens.career.roster import Roster
from rotorwash.app.screens.career.training import Training
from rotorwash.app.screens.files.replays import Replays
from rotorwash.app.screens.files.saves import Saves, continue_button
from rotorwash.app.screens.options.options import Options
from rotorwash.app.screens.planning.quick import Quick
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import pilot_records
from rotorwash.career.assignment import Edition
from rotorwash.career.saves.profiles import latest_profile
from rotorwash.content.missions.mission import installed_lessons
from rotorwash.view.drawing.canvas import cleared
from rotorwash.view.menus.controls import Button, among
from rotorwash.view.menus.masthead import STRIP, Wingman, draw_flight, draw_masthead
from rotorwash.view.menus.page import FOOT, MARGIN, Column, Page
from rotorwash.view.menus.widgets import Heading
from rotorwash.view.turntable.motion import Area

_EDITIONS: dict[Edition, str] = {"3d": "3D", "2d": "2D"}
_WIDTH = 320.0


class Title(Screen):
    """It opens the pilot who flew last, in the edition that is chosen."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._greeted: Edition | None = None
        self._has_pilots, self._lessons = False, set(installed_lessons())
        self._continue: Button | None = None
        self._drawn: object = None

    def page(self) -> Page:
        shell = self.shell
        note = "The view that sorties begin in. Each edition has its own pilots and saves."
        buttons = (
            self._continue or self._way_on(),
            Heading("Fly"),
            Button("Training", self.opens(Training), note="Seven short lessons, from the first hover."),
            Button("Quick mission", self.opens(Quick), note="Any mission, or a new one made to order."),
            Button(
                "Campaign",
                self.opens(campaign_screen) if shell.profile else None,
                note="Eight sorties on one front, where losses count."
                if shell.profile
                else "It needs a pilot.",
            ),
            Button("Load", self.opens(Saves), note="Go on with a saved sortie."),
            Button("Replays", self.opens(Replays), note="Watch any sortie again, or take its controls."),
            Heading("Career"),
            Button(
                "Roster",
                self.opens(Roster) if shell.profile else None,
                note="Records, ribbons and logbooks." if shell.profile else "It needs a pilot.",
            ),
            Button("Pilots", self.opens(Pilots), note="Make, choose, copy or retire a pilot."),
            Heading("Game"),
            among("Edition", shell.edition, _EDITIONS, self._change_edition, note),
            Button("Settings", self.opens(Options)),
            Button("Quit", shell.quit),
        )
        return Page("", "", [Column(buttons, _WIDTH)], ("{confirm} Choose",))

    def enter(self) -> None:
        self._has_pilots = bool(latest_profile(self.shell.edition))
        self._continue = continue_button(self.shell)

    def leave(self) -> None:
        cleared(self.shell.board.behind)
        self._drawn = None

    def advance(self, elapsed_s: float) -> None:
        shell = self.shell
        if self._greeted != shell.edition:
            self._greeted = shell.edition
            if not shell.profile and (folder := latest_profile(shell.edition)):
                shell.attempt("Your pilot was not opened", lambda: shell.open_profile(folder))
                self._continue = continue_button(shell)
        if shell.top is self:
            self._draw()

    def back(self) -> None:
        """One press too many of the key for going back must not end the game."""

    def _way_on(self) -> Button:
        """The one thing that this player most likely wants next."""
        if not (profile := self.shell.profile):
            if self._has_pilots:
                return Button("Choose a pilot", self.opens(Pilots), is_main=True)
            note = "Begin here. Your pilot earns ranks and ribbons, and leads four wingmen."
            return Button("Make your pilot", self.opens(NewPilot), is_main=True, note=note)
        if profile.campaign and not profile.campaign.ending:
            note = f"Operation {profile.campaign.title}."
            return Button("Go on with the campaign", self.opens(campaign_screen), is_main=True, note=note)
        if not profile.pilot.logbook:
            note = "New to helicopters? The first lesson has you hovering in three minutes."
            return Button("Learn to fly", self.opens(Training), is_main=True, note=note)
        if profile.pilot.logbook[-1].kind == "training" and self._lessons - set(profile.lessons):
            return Button("Go on with training", self.opens(Training), is_main=True)
        if profile.pilot.totals.successes:
            return Button("Begin a campaign", self.opens(campaign_screen), is_main=True)
        return Button("Fly a mission", self.opens(Quick), is_main=True)

    def _draw(self) -> None:
        shell, canvas = self.shell, self.shell.board.canvas
        canvas.fit()
        across, up, profile = canvas.half_width, canvas.half_height, shell.profile
        drawn = across, up, profile
        if drawn == self._drawn:
            return
        self._drawn, node, left = drawn, cleared(shell.board.behind), MARGIN + _WIDTH + 14
        draw_masthead(node, across, up)
        floor = FOOT + (STRIP + 24 if profile else 24)
        shell.hall.area = Area(left / (2 * across), 0.98, floor / (2 * up), 0.96)
        if profile:
            wingmen = tuple(
                Wingman(pilot_records.face(each), each.callsign, each.rank, each.status == "MISSING")
                for each in profile.wingmen
            )
            draw_flight(node, left - across, across, up, pilot_records.nameplate(profile.pilot, 96), wingmen)

    def _change_edition(self, edition: Edition) -> None:
        self.shell.leave_profile()
        self.shell.edition = edition
        self.enter()
        self.shell.change_settings(edition=edition)
