"""A recording being watched, over a timeline."""

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Drag, Gesture, Hover
from rotorwash.app.play.clock import REPLAY_SPEEDS
from rotorwash.app.play.transport import Transport
from rotorwash.app.screens.sortie.playing import Playing
from rotorwash.app.screens.sortie.replay_menu import ReplayMenu
from rotorwash.app.screens.sortie.resuming import take_over
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import TONES
from rotorwash.base.units import TICK_S, TICKS_PER_SECOND
from rotorwash.protocol.commands import Key
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording
from rotorwash.view.hud import timeline

_WAYS: dict[Key | Action, int] = {Action.LEFT: -1, Action.RIGHT: 1}
_WORDS = {
    Action.LEFT: "Back",
    Action.RIGHT: "On",
    Action.UP: "Last event",
    Action.DOWN: "Next event",
    Action.SLOWER: "Slower",
    Action.FASTER: "Faster",
    Action.AUTOPILOT: "Take over",
    Action.PAUSE: "Menu",
}


class Watching(Playing):
    transport: Transport

    def __init__(self, shell: Shell, recording: Recording) -> None:
        self.playback = Playback(recording)
        super().__init__(shell, recording.scenario, self.playback)
        self._pointer = Hover(0.0, 1.0)
        """A drag moves it only across, so it stays on the track wherever the hand strays."""

    def enter(self) -> None:
        is_new = not self._is_staged
        super().enter()
        if is_new:
            self._set_stage()

    def _set_stage(self) -> None:
        self.game.clock.speeds = REPLAY_SPEEDS
        self.transport = Transport(self.game, self.playback)
        marks = [
            timeline.Mark(each.tick * TICK_S, each.text, TONES[each.tone])
            for each in self.transport.highlights
        ]
        self._timeline = timeline.Timeline(self.shell.display.output, self.playback.recording.seconds, marks)
        self.game.stage.raise_floor(timeline.HEIGHT)

    def leave(self) -> None:
        super().leave()
        self.transport.let_go()
        self._timeline.hide()

    def close(self) -> None:
        self._timeline.close()
        self.game.stage.raise_floor(0.0)
        super().close()

    def pause(self) -> None:
        self.shell.push(ReplayMenu(self.shell, self))

    def take_over(self) -> None:
        take_over(self.shell, self.playback.recording, self.playback.tick, self)

    def advance(self, elapsed_s: float) -> None:
        transport, playback = self.transport, self.playback
        transport.advance(elapsed_s)
        self.game.advance(elapsed_s, transport.is_running)
        play = "Again" if playback.finished else "Play" if transport.is_paused else "Pause"
        buttons = {str(key): f"{{{key}}} {words}" for key, words in {Action.CONFIRM: play, **_WORDS}.items()}
        is_pointed = self._timeline.part_at(*self._pointer) == "track"
        pointed_s = self._timeline.time_at(self._pointer.across) if is_pointed else None
        self._timeline.show(playback.tick * TICK_S, buttons, self.shell.keys, pointed_s)

    def act(self, action: Action) -> None:
        match action:
            case Action.CONFIRM | Action.CENTRE_TRIM:
                self.transport.toggle()
            case Action.LEFT | Action.RIGHT:
                self.transport.hold(_WAYS[action])
            case Action.UP | Action.DOWN:
                self.transport.to_event(1 if action is Action.DOWN else -1)
            case Action.AUTOPILOT:
                self.take_over()
            case Action.RESTART:
                self.transport.jump(0)
            case _:
                super().act(action)

    def release(self, meaning: Key | Action) -> None:
        super().release(meaning)
        if meaning in _WAYS:
            self.transport.let_go(_WAYS[meaning])

    def point(self, gesture: Gesture) -> None:
        if isinstance(gesture, Hover | Click):
            self._pointer = Hover(gesture.across, gesture.up)
        part = self._timeline.part_at(*self._pointer)
        if part is None:
            super().point(gesture)
        elif part == "track" and isinstance(gesture, Drag):
            self._pointer = self._pointer._replace(across=self._pointer.across + gesture.across)
            self.transport.scrub(self._pointed_tick())
        elif part == "track" and isinstance(gesture, Click):
            self.transport.jump(self._pointed_tick())
        elif part and isinstance(gesture, Click):
            self.press(Action(part))
            self.release(Action(part))

    def _pointed_tick(self) -> int:
        return round(self._timeline.time_at(self._pointer.across) * TICKS_PER_SECOND)
