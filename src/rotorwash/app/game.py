"""The rules of the game's screens: what each key does, and when time runs. It knows no window's events."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.clock import Clock
from rotorwash.app.devices import Axes
from rotorwash.app.hangar import others_in_turn
from rotorwash.app.logbook import Logbook
from rotorwash.app.panel import Panel
from rotorwash.app.sortie import Flight, Sortie
from rotorwash.app.stick import StickHand
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import CentreTrim, Fail, ForceTrim, Key, SetRealism
from rotorwash.protocol.realism import PRESETS
from rotorwash.readings import AVIATION, METRIC
from rotorwash.view.hud.cards import Card, pages
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")


class Screen(Enum):
    BRIEFING = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()


class Game:
    """`begin` makes the sortie of a scenario and its realism, and makes it again for each retry."""

    def __init__(
        self,
        scenario: Scenario,
        begin: Callable[[Scenario, int], Sortie],
        stage: Stage,
        logbook: Logbook,
        sight: Sight,
        realism: int = PRESETS["standard"],
    ) -> None:
        self._scenario, self._begin, self._stage, self._logbook = scenario, begin, stage, logbook
        self.sight, self._realism = sight, realism
        self._camera = Sight.CHASE if sight is Sight.TACTICAL else sight
        self.quitting = False
        self._briefing_note, self._briefing_page = "", 0
        sortie = begin(scenario, realism)
        self._start(sortie, Screen.BRIEFING if isinstance(sortie, Flight) else Screen.PLAYING)

    def _start(self, sortie: Sortie, screen: Screen) -> None:
        self.sortie, self.clock, self._hand = sortie, Clock(), StickHand()
        self.screen = screen
        self._cover: Panel | Card | None = None
        """The panel or the list of keys, which lies over the screen and takes its keys."""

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

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        """Where a stick or a gamepad stands in this frame, if there is one."""
        if self._flight and self.screen is Screen.PLAYING and self._hand.fly(self._flight, axes, elapsed_s):
            self.clock.compression = 1

    def tell(self, news: str) -> None:
        _log.debug("%s", news)
        self._stage.hud.notices.post(news)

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
        if self._cover:
            return self._cover.card() if isinstance(self._cover, Panel) else self._cover
        match self.screen:
            case Screen.BRIEFING:
                return screens.briefing(
                    self._scenario, self._realism, self._stage.units, self._briefing_note, self._briefing_page
                )
            case Screen.PAUSED:
                return screens.paused(self._scenario, replaying=not self._flight)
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
        if self.screen is Screen.BRIEFING and not self._cover:
            self.screen = Screen.PLAYING
        return self._flight if self.screen is Screen.PLAYING else None

    def _act(self, action: Action) -> None:
        """What is on top decides what a key means. No two cases of one handler overlap."""
        if isinstance(self._cover, Panel):
            self._on_panel(self._cover, action)
            return
        self._adjust_view(action)
        if self._cover:
            self._on_key_list(action)
        elif self.screen is Screen.PLAYING:
            self._in_play(action)
        else:
            self._on_card(action)

    def _adjust_view(self, action: Action) -> None:
        match action:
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

    def _in_play(self, action: Action) -> None:
        flight = self._flight
        match action:
            case Action.CENTRE_TRIM if flight:
                flight.send(CentreTrim())
            case Action.AUTOPILOT if flight:
                flight.toggle_autopilot()
            case Action.AUTO_HOVER if flight:
                flight.toggle_auto_hover()
            case Action.THROTTLE if flight:
                self.clock.compression = 1
                flight.toggle_throttle()
            case Action.FORCE_TRIM if flight:
                flight.send(ForceTrim())
            case Action.HELP | Action.PANEL:
                self._on_any_card(action)
            # In flight these only bring up the card, so that one slip of a finger loses nothing.
            case Action.PAUSE | Action.RESTART | Action.QUIT:
                self.pause()

    def _on_card(self, action: Action) -> None:
        match self.screen, action:
            case Screen.BRIEFING, Action.CONFIRM | Action.CENTRE_TRIM | Action.AUTOPILOT | Action.AUTO_HOVER:
                self.screen = Screen.PLAYING
                self._in_play(action)
            case Screen.BRIEFING, Action.UP | Action.DOWN:
                page = self._briefing_page + (1 if action is Action.DOWN else -1)
                self._briefing_page = min(max(page, 0), len(pages(self._scenario.mission.spec.briefing)) - 1)
            case Screen.BRIEFING | Screen.ENDED, Action.LEFT | Action.RIGHT if self._flight:
                self._change_aircraft(1 if action is Action.RIGHT else -1)
            case Screen.PAUSED, Action.PAUSE | Action.CONFIRM:
                self._go_on()
            case Screen.ENDED, Action.CONFIRM:
                self._restart()
            case _:
                self._on_any_card(action)

    def _on_key_list(self, action: Action) -> None:
        if action in (Action.HELP, Action.PAUSE, Action.CONFIRM):
            self._go_on()
        else:
            self._on_any_card(action)

    def _on_panel(self, panel: Panel, action: Action) -> None:
        """What was chosen there is sent as it closes."""
        flight, failure = self._flight, panel.press(action)
        if not flight or not (failure or action in (Action.PANEL, Action.PAUSE, Action.HELP, Action.QUIT)):
            return
        if panel.realism != self._realism:
            self._realism = panel.realism
            flight.send(SetRealism(panel.realism))
        if failure:
            self.clock.compression = 1
            flight.send(Fail(failure))
        if action in (Action.HELP, Action.QUIT):
            self._on_any_card(action)
        else:
            self._go_on()

    def _on_any_card(self, action: Action) -> None:
        match action:
            case Action.HELP:
                self.pause()
                self._cover = screens.KEYS if self._flight else screens.REPLAY_KEYS
            case Action.PANEL if self._flight:
                self.pause()
                now = self._flight.frame().readout() if self.screen is Screen.PAUSED else None
                self._cover = Panel(self._realism, self._scenario.aircraft, now)
            case Action.RESTART:
                self._restart()
            case Action.QUIT:
                self.quitting = True

    def _change_aircraft(self, step: int) -> None:
        """To the next that can fly this mission. The briefing says why one was passed over."""
        self._briefing_note = ""
        for record in others_in_turn(self._scenario, step):
            try:
                sortie = self._begin(scenario := self._scenario.with_aircraft(record.id), self._realism)
            except RotorwashError as error:
                self._briefing_note = f"The {record.name} cannot fly this mission: {error}"
                continue
            self._scenario = scenario
            self._start(sortie, Screen.BRIEFING)
            self._stage.recast(scenario)
            return

    def _go_on(self) -> None:
        self._cover = None
        if self.screen is Screen.PAUSED:
            self.screen = Screen.PLAYING

    def _restart(self) -> None:
        self.put_away()
        self._start(self._begin(self._scenario, self._realism), Screen.PLAYING)
        self._stage.restart()
