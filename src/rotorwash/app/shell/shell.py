"""The game as a whole: a stack of screens over the hangar or a flight, and all that they share."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rotorwash.app.controls.file import load_controls, save_controls
from rotorwash.app.controls.kits import Controls, Kit
from rotorwash.app.controls.names import PrintedOn, key_names
from rotorwash.app.shell.archive import Archive
from rotorwash.app.shell.background import Background
from rotorwash.app.shell.dialogs import Trouble, Wait
from rotorwash.app.shell.memory import give_back_memory
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.settings import Settings, load_settings, save_settings
from rotorwash.base.errors import RotorwashError
from rotorwash.career.assignment import Assignment, Edition
from rotorwash.career.profile import Profile
from rotorwash.career.saves.profiles import Claim, load_profile, mark_as_latest, save_profile
from rotorwash.career.saves.store import folder_of
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue, load_catalogue
from rotorwash.content.techref.loadout import USUAL, Store, fit_stores
from rotorwash.readings import Units
from rotorwash.records.recording import Recording
from rotorwash.view.audio.sound import Sound
from rotorwash.view.display import Display
from rotorwash.view.hud.cards import CardTable
from rotorwash.view.menus.board import Board
from rotorwash.view.stage import Stage
from rotorwash.view.turntable.exhibit import aircraft_exhibit
from rotorwash.view.turntable.turntable import Turntable

T = TypeVar("T")

_log = logging.getLogger("rotorwash.game")

_FIRST_EXHIBIT = "ah-64a"


class Backdrop(Screen):
    """A screen that fills the window, and stays in sight under those that are laid over it."""

    def stand_still(self, elapsed_s: float) -> None:
        """In place of `advance`, while it is not on top."""


class Exits(NamedTuple):
    """Where a flight leads. Each of these leads to a flight again, so its screen cannot import them."""

    debrief: Callable[["Shell", Assignment, Recording], Screen]
    saves: Callable[["Shell"], Screen]
    quick_load: Callable[["Shell", Path], None]


class Shell:
    """`say` writes a line to the terminal. The game is over when there are no screens left."""

    def __init__(
        self,
        display: Display,
        settings: Settings,
        edition: Edition,
        exits: Exits,
        say: Callable[[str], None] = print,
    ) -> None:
        self.display, self.settings, self.edition, self.say = display, settings, edition, say
        self.exits, self.keys = exits, key_names()
        self.board, self._cards = Board(display.output, self.keys), CardTable(display.output, self.keys)
        self.background, self.archive, self.sound = Background(), Archive(), Sound(display)
        self.screens: list[Screen] = []
        self.view: Edition | None = None
        """To begin flights in, if not the edition's own. It has no bearing on where saves go."""
        self.profile: Profile | None = None
        self._claim: Claim | None = None
        self.controls = Controls()
        self._in_hand: Kit | None = None
        self.printed_on: PrintedOn = str
        self._news = ""
        self._unsound: set[Callable[[], object]] = set()
        """The readers of files that had a fault, which are never written over."""
        self._hall: Turntable | None = None
        self._stage: Stage | None = None

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def units(self) -> Units:
        return self.settings.preferences.readings

    @property
    def saves(self) -> Path:
        """The folder for saved sorties."""
        return folder_of(self.edition, self.profile.id if self.profile else None)

    def push(self, screen: Screen) -> None:
        self._restack([*self.screens, screen])

    def pop(self) -> None:
        self._restack(self.screens[:-1])

    def swap(self, old: Screen, new: Screen | None = None) -> None:
        """Close `old` and all that lies over it, and open `new` in its place."""
        self._restack([*self.screens[: self.screens.index(old)], *([new] if new else [])])

    def quit(self) -> None:
        self._restack([])

    def attempt(self, failure: str, act: Callable[[], object]) -> bool:
        """If it fails, the player is told `failure` and why."""
        try:
            act()
        except RotorwashError as error:
            _log.debug("%s: %s", failure, error)
            self.push(Trouble(self, failure, error))
            return False
        return True

    def wait_for(self, title: str, failure: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` runs on another thread, and must not draw. `then` is given its result."""
        self.push(Wait(self, title, failure, self.background.begin(work), then))

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self._stage:
            self._stage.prefer(self.settings.preferences)
        if self._hall and before.preferences.quality != self.settings.preferences.quality:
            self._hall.close()
            self._hall = None
        if (window := self.settings.window) != before.window:
            self.display.reshape(window.size, window.full_screen)
        self._keep("settings", load_settings, lambda: save_settings(self.settings))

    def keep_controls(self) -> None:
        """After any change to `controls`."""
        self.name_keys()
        self._keep("controls", load_controls, lambda: save_controls(self.controls))

    def name_keys(self) -> None:
        self.keys.update(key_names(self.printed_on, self.controls.keyboard, self._in_hand))

    def take_in_hand(self, kit: Kit) -> None:
        """Prompts name the buttons of the device that was used last."""
        if kit is not self._in_hand:
            self._in_hand = kit
            self.name_keys()

    def announce(self, news: str) -> None:
        """At the head of this screen, for as long as it is on top."""
        _log.debug("%s", news)
        self._news = news

    def pass_over(self, what: str, load: Callable[[], object], error: RotorwashError) -> None:
        """Tell the player, once, of a fault in a file that they may have typed."""
        self._unsound.add(load)
        self.push(Trouble(self, f"Changes to the {what} are not kept until their file is mended", error))

    def change_preferences(self, **changes: object) -> None:
        self.change_settings(preferences=replace(self.settings.preferences, **changes))

    def keep_profile(self, profile: Profile) -> bool:
        """Save it, and make it the one that flies. If that fails, the player is told and nothing changes."""

        def keep() -> None:
            with self._claiming(folder_of(self.edition, profile.id)):
                save_profile(self.edition, profile)
                self.profile = profile

        return self.attempt("The pilot's record was not saved", keep)

    def open_profile(self, folder: Path) -> None:
        """It is read only once it is claimed, so that no other game's later save is overwritten."""
        with self._claiming(folder):
            self.profile = load_profile(folder)
        mark_as_latest(folder)

    def leave_profile(self) -> None:
        if self._claim:
            self._claim.close()
        self.profile = self._claim = None

    def stage_for(self, scenario: Scenario) -> Stage:
        """There is one, since it is slow to build. It begins afresh for each flight."""
        if not self._stage:
            self._stage = Stage(self.display, scenario, self.keys, self.settings.preferences)
        elif self._stage.scenario is scenario:
            self._stage.restart()
        else:
            self._stage.recast(scenario)
            give_back_memory()
        return self._stage

    @property
    def hall(self) -> Turntable:
        """What stands behind the menus."""
        if not self._hall:
            self._hall = Turntable(self.display, self.settings.preferences.quality)
            self._hall.area = (self.top if self.screens else Screen).exhibit_area
            with suppress(RotorwashError):
                catalogue = load_catalogue()
                aircraft = catalogue.record(_FIRST_EXHIBIT).spec(AircraftSpec)
                self.exhibit(catalogue, aircraft, fit_stores(catalogue, aircraft, USUAL))
        return self._hall

    def exhibit(self, catalogue: Catalogue, aircraft: AircraftSpec, stores: tuple[Store, ...]) -> None:
        try:
            self.hall.show(aircraft_exhibit(catalogue, aircraft, stores))
        except RotorwashError:
            self.hall.show(aircraft_exhibit(catalogue, aircraft, stores, plain=True))

    def advance(self, elapsed_s: float) -> None:
        """Let this much real time pass, and set up all that the next frame shows."""
        if self.screens:
            (advanced := self.top).advance(elapsed_s)
        if not self.screens:
            return
        backdrop = next((each for each in reversed(self.screens) if isinstance(each, Backdrop)), None)
        if backdrop and backdrop is not advanced:
            backdrop.stand_still(elapsed_s)
        if shows_the_hall := not backdrop and not self.top.fills_the_window:
            self.hall.advance(elapsed_s)
        if self._hall:
            self._hall.set_active(shows_the_hall)
        self._cards.show(self.top.card())
        if page := self.top.page():
            self.board.show(
                page, self.top.cursor, self._news or self.background.status, self.background.progress
            )
        else:
            self.board.hide()

    def close(self) -> list[str]:
        """Returns a sentence on each flight that was kept."""
        try:
            self.quit()
        finally:
            self.leave_profile()
            self.sound.close()
            entries = self.archive.close()
        return entries

    @contextmanager
    def _claiming(self, folder: Path) -> Iterator[None]:
        """The claim on it replaces the last one, unless what is done with it fails."""
        if self._claim and self._claim.folder == folder:
            yield
            return
        spare: Claim | None = Claim(folder)
        try:
            yield
            self._claim, spare = spare, self._claim
        finally:
            if spare:
                spare.close()

    def _keep(self, what: str, load: Callable[[], object], save: Callable[[], None]) -> None:
        if load in self._unsound:
            return
        try:
            load()
        except RotorwashError as error:
            self.pass_over(what, load, error)
        else:
            self.attempt(f"The {what} hold for now, but were not kept", save)

    def _restack(self, screens: list[Screen]) -> None:
        before, self.screens, self._news = self.screens, screens, ""
        if before:
            before[-1].leave()
        for each in reversed(before):
            if each not in screens:
                each.close()
        if self._hall and screens:
            self._hall.area = self.top.exhibit_area
        if screens:
            _log.debug("screen: %s", type(self.top).__name__)
            self.top.enter()
