"""The rules of the game's screens: what each key does, and when time runs. It knows no window's events."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.clock import Clock
from rotorwash.app.logbook import Logbook
from rotorwash.app.sortie import Flight, Sortie
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import CentreTrim, Key
from rotorwash.view.hud.cards import Card
from rotorwash.view.hud.units import AVIATION, METRIC
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")


class Screen(Enum):
    BRIEFING = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()


class Game:
    """`begin` makes the sortie, and makes it again for each retry."""

    def __init__(
        self, scenario: Scenario, begin: Callable[[], Sortie], stage: Stage, logbook: Logbook, sight: Sight
    ) -> None:
        self._scenario, self._begin, self._stage, self._logbook = scenario, begin, stage, logbook
        self.sight = sight
        self._camera = Sight.CHASE if sight is Sight.TACTICAL else sight
        self.sortie, self.clock = begin(), Clock()
        self.screen = Screen.BRIEFING if self._flight else Screen.PLAYING
        self.quitting = False
        self._listing_keys = False

    @property
    def _flight(self) -> Flight | None:
        """None while a recording plays."""
        return self.sortie if isinstance(self.sortie, Flight) else None

    def press(self, meaning: Key | Action) -> None:
        if isinstance(meaning, Action):
            self._act(meaning)
            _log.debug("%s: %s, %s", meaning, self.screen.name.lower(), self.sight)
        elif flight := self._at_the_controls():
            # Under compression a tap would be flown as a long hold.
            self.clock.compression = 1
            flight.press(meaning)

    def release(self, meaning: Key | Action) -> None:
        if self._flight and isinstance(meaning, Key):
            self._flight.release(meaning)

    def pause(self) -> None:
        if self.screen is Screen.PLAYING:
            self.screen = Screen.PAUSED
        if self._flight:
            self._flight.release_all()

    def advance(self, elapsed_s: float) -> None:
        """Let this much real time pass, and set the stage for the next frame."""
        running = self.screen is Screen.PLAYING
        events = self.sortie.step(self.clock.advance(elapsed_s)) if running else []
        if running and self.sortie.finished:
            self.put_away()
            self.screen = Screen.ENDED
        frame = self.sortie.frame()
        for event in events:
            _log.debug("tick %d: %s", event.tick, event)
        self._stage.follow(frame, events, elapsed_s)
        pace = f"×{self.clock.compression}" if self.clock.compression > 1 else ""
        status = f"{'' if self._flight else 'REPLAY'}  {pace}".strip()
        self._stage.hud.set_active(self.screen is not Screen.BRIEFING)
        blend = 1.0 if self.screen is Screen.ENDED else self.clock.blend
        self._stage.show(frame, blend, elapsed_s, self.sight, status, coached=running and bool(self._flight))

    def card(self) -> Card | None:
        if self._listing_keys:
            return screens.KEYS
        match self.screen:
            case Screen.BRIEFING:
                return screens.briefing(self._scenario, self._stage.units)
            case Screen.PAUSED:
                return screens.PAUSED._replace(heading=self._scenario.mission.spec.title)
            case Screen.ENDED:
                saved = self._logbook.latest if self._flight else ""
                return screens.ending(
                    self._scenario, self.sortie.frame(), self._stage.units, saved, not saved
                )
        return None

    def put_away(self) -> None:
        """Save the flight, unless it has been saved or was never begun."""
        if self._flight and self.screen in (Screen.PLAYING, Screen.PAUSED):
            self._logbook.add(self._flight.recorder.recording())

    def _at_the_controls(self) -> Flight | None:
        """The flight, if it can take a command now. A touch of the controls ends the briefing."""
        if self.screen is Screen.BRIEFING and not self._listing_keys:
            self.screen = Screen.PLAYING
        return self._flight if self.screen is Screen.PLAYING else None

    def _act(self, action: Action) -> None:
        playing = self.screen is Screen.PLAYING
        match action:
            case Action.CENTRE_TRIM if flight := self._at_the_controls():
                flight.send(CentreTrim())
            case Action.AUTOPILOT if flight := self._at_the_controls():
                flight.toggle_autopilot()
            case Action.SWAP_VIEW:
                self.sight = self._camera if self.sight is Sight.TACTICAL else Sight.TACTICAL
            case Action.SWAP_CAMERA:
                self.sight = self._camera = Sight.CHASE if self._camera is Sight.COCKPIT else Sight.COCKPIT
            case Action.ZOOM_IN | Action.ZOOM_OUT if self.sight is Sight.TACTICAL:
                self._stage.map.zoom(1 if action is Action.ZOOM_IN else -1)
            case Action.ZOOM_AUTO:
                self._stage.map.zoom(None)
            case Action.UNITS:
                self._stage.units = METRIC if self._stage.units is AVIATION else AVIATION
            case Action.FASTER | Action.SLOWER:
                self.clock.shift(1 if action is Action.FASTER else -1)
            case Action.HELP | Action.PAUSE | Action.CONFIRM if self._listing_keys:
                self._listing_keys = False
                self._go_on()
            case Action.HELP:
                self.pause()
                self._listing_keys = True
            # In flight these only bring up the card, so that one slip of a finger loses nothing.
            case Action.PAUSE | Action.RESTART | Action.QUIT if playing:
                self.pause()
            case Action.QUIT:
                self.quitting = True
            case Action.CONFIRM if self.screen is Screen.BRIEFING:
                self.screen = Screen.PLAYING
            case Action.CONFIRM if self.screen is Screen.ENDED:
                self._restart()
            case Action.RESTART:
                self._restart()
            case Action.PAUSE | Action.CONFIRM:
                self._go_on()

    def _go_on(self) -> None:
        if self.screen is Screen.PAUSED:
            self.screen = Screen.PLAYING

    def _restart(self) -> None:
        self.put_away()
        self.sortie, self.clock = self._begin(), Clock()
        self.screen, self._listing_keys = Screen.PLAYING, False
        self._stage.restart()
