"""One sitting at the game: the sortie, the screen that it is on, and how time passes. It knows no keys."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.clock import Clock
from rotorwash.app.cockpit import Cockpit
from rotorwash.app.hangar import Hangar
from rotorwash.app.logbook import Logbook
from rotorwash.app.panel import Panel
from rotorwash.app.sortie import Flight, Sortie
from rotorwash.app.viewing import Viewing
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.feel import GyroStatus
from rotorwash.protocol.realism import PRESETS
from rotorwash.protocol.work import SetHoverGate
from rotorwash.view.audio.sound import Sound
from rotorwash.view.hud.cards import Card
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")

# The keys that fire and pick targets also leave the last card, and a battle may end under a busy hand.
_DEAF_AFTER_A_BATTLE_S = 1.5


class Screen(Enum):
    BRIEFING = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()


class Sitting:
    """`begin` makes the sortie of a scenario and its realism, and makes it again for each retry.

    `say` writes a line to the terminal.
    """

    def __init__(
        self,
        hangar: Hangar,
        begin: Callable[[Scenario, int], Sortie],
        stage: Stage,
        logbook: Logbook,
        sight: Sight,
        realism: int = PRESETS["standard"],
        say: Callable[[str], None] = print,
        sound: Sound | None = None,
    ) -> None:
        self._sound = sound or Sound()
        self._hangar, self._stage, self._logbook, self._realism = hangar, stage, logbook, realism
        self._begin: Callable[[Scenario], Sortie] = lambda scenario: begin(scenario, self._realism)
        self.viewing = Viewing(stage, sight, say)
        self.quitting = False
        self._chosen_gate_m: float | None = None
        sortie = self._begin(hangar.scenario)
        self._start(sortie, Screen.BRIEFING if isinstance(sortie, Flight) else Screen.PLAYING)

    def _start(self, sortie: Sortie, screen: Screen) -> None:
        self.sortie, self.screen, self.clock = sortie, screen, Clock()
        self._sound.begin(self._hangar.scenario)
        self._cockpit: Cockpit | None = None
        """None while a recording plays."""
        if isinstance(sortie, Flight):
            self._cockpit = Cockpit(self._hangar.scenario, sortie, self.clock, self.tell)
            if self._chosen_gate_m:
                sortie.send(SetHoverGate(self._chosen_gate_m))
        self._cover: Panel | Card | None = None
        """The panel or a card that was asked for, which lies over the screen and takes its keys."""
        self._cover_key: Action | None = None
        self._briefing_page, self._deaf_s, self._gyro = 0, 0.0, GyroStatus.RUNNING

    @property
    def is_armed(self) -> bool:
        return bool(self._hangar.scenario.profile.pilots_stores)

    @property
    def _gate_m(self) -> float:
        return self._chosen_gate_m or self._hangar.scenario.mission.spec.hover_gate_m

    def tell(self, news: str) -> None:
        _log.debug("%s", news)
        self._stage.hud.notices.post(news)

    def pause(self) -> None:
        if self.screen is Screen.PLAYING:
            self.screen = Screen.PAUSED
        if self._cockpit:
            self._cockpit.let_go()

    def advance(self, elapsed_s: float) -> None:
        """Let this much real time pass, and set the stage for the next frame."""
        running, cockpit = self.screen is Screen.PLAYING, self._at_the_controls()
        self._deaf_s -= elapsed_s
        self.viewing.advance(elapsed_s)
        events = self.sortie.step(self.clock.advance(elapsed_s)) if running else []
        if cockpit:
            cockpit.advance(elapsed_s, events)
            cockpit.turn_head(self.viewing.head.right_rad)
        frame = self.sortie.frame()
        if running and self.sortie.finished:
            self.put_away()
            self.screen = Screen.ENDED
            self._deaf_s = _DEAF_AFTER_A_BATTLE_S if self._stage.knowledge(frame) else 0.0
        if frame.feel.status != self._gyro:
            self._gyro = frame.feel.status
            self.tell(f"Cockpit gyro {self._gyro.name.lower()}")
        for event in events:
            _log.debug("tick %d: %s", event.tick, event)
        self._stage.follow(frame, events, elapsed_s)
        self._sound.play(
            frame, events, elapsed_s, self._stage.preferences.volumes, self.viewing.sight, running
        )
        self.viewing.show_orders(cockpit.orders if cockpit else None)
        pace = f"×{self.clock.compression}" if self.clock.compression > 1 else ""
        status = f"{'' if self._cockpit else 'REPLAY'}  {pace}".strip()
        self._stage.hud.set_active(self.screen is not Screen.BRIEFING)
        blend = 1.0 if self.screen is Screen.ENDED else self.clock.blend
        self._stage.show(frame, blend, elapsed_s, self.viewing.sight, status, coached=bool(cockpit))

    def card(self) -> Card | None:
        if self._cover:
            return self._cover.card() if isinstance(self._cover, Panel) else self._cover
        scenario, units = self._hangar.scenario, self._stage.units
        match self.screen:
            case Screen.BRIEFING:
                objectives = self.sortie.frame().objectives
                card = screens.briefing(scenario, self._realism, units, self._hangar.note, objectives)
                return card._replace(page=self._briefing_page)
            case Screen.PAUSED:
                return screens.paused(scenario, replaying=not self._cockpit)
            case Screen.ENDED:
                saved = self._logbook.latest if self._cockpit else ""
                return screens.ending(scenario, self.sortie.frame(), units, saved, not saved)
        return None

    def put_away(self) -> None:
        """Save the flight, unless it has been saved or was never begun."""
        if self._cockpit and self.screen in (Screen.PLAYING, Screen.PAUSED):
            self._logbook.add(self._cockpit.flight.recorder.recording())

    def _at_the_controls(self) -> Cockpit | None:
        return self._cockpit if self.screen is Screen.PLAYING else None

    def _lay(self, cover: Panel | Card, closed_by: Action | None) -> None:
        self.pause()
        self._cover, self._cover_key = cover, closed_by

    def _reload(self) -> None:
        try:
            sortie = self._hangar.reload(self._begin)
        except RotorwashError as error:
            self._lay(screens.faulty(error), None)
            return
        self.put_away()
        self._recast(sortie)

    def _recast(self, sortie: Sortie) -> None:
        self._start(sortie, Screen.BRIEFING)
        self._stage.recast(self._hangar.scenario)

    def _go_on(self) -> None:
        self._cover = None
        if self.screen is Screen.PAUSED:
            self.screen = Screen.PLAYING

    def _restart(self) -> None:
        self.put_away()
        self._start(self._begin(self._hangar.scenario), Screen.PLAYING)
        self._stage.restart()
