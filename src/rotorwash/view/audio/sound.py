"""The sound of a flight, for whatever plays one."""

from collections.abc import Sequence

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.view.audio.mixer import Mixer
from rotorwash.view.audio.speaker import Speaker
from rotorwash.view.display import Display
from rotorwash.view.preferences import Volumes
from rotorwash.view.sight import Sight

_INSIDE = (Sight.COCKPIT, Sight.SENSOR)
_SLOW_FRAME_S, _LONGEST_WAIT_S = 1 / 30, 1 / 15


class Sound:
    """Call `begin` for each flight, `play` in each frame, and `close` at the end.

    With no display, an offscreen one or no sound device, it does nothing.
    """

    def __init__(self, display: Display | None = None) -> None:
        self._speaker = Speaker.open() if display and not display.offscreen else None
        self._mixer: Mixer | None = None
        self._skipped_s = 0.0

    def begin(self, scenario: Scenario) -> None:
        if self._speaker:
            self._speaker.play([])
            self._mixer = Mixer(scenario)
            for wave in self._mixer.waves():
                self._speaker.load(wave)

    def play(
        self,
        frame: Frame,
        events: Sequence[Event],
        elapsed_s: float,
        volumes: Volumes,
        sight: Sight,
        is_running: bool,
    ) -> None:
        """`elapsed_s` is real time, and `is_running` is false in a pause and under any card."""
        if not (self._speaker and self._mixer):
            return
        # A machine that is short of time retunes the loops in every other frame, unless something happens.
        if _SLOW_FRAME_S < elapsed_s < _LONGEST_WAIT_S and not (events or self._skipped_s):
            self._skipped_s = elapsed_s
            return
        elapsed_s, self._skipped_s = elapsed_s + self._skipped_s, 0.0
        self._speaker.play(
            self._mixer.mix(
                frame, events, elapsed_s, volumes, is_inside=sight in _INSIDE, is_running=is_running
            )
        )

    def end(self) -> None:
        """Of a flight."""
        if self._speaker:
            self._speaker.play([])
        self._mixer = None

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        self._speaker = self._mixer = None
