"""The mix, as plain numbers: what plays, how loud, how fast and from which side.

No wave passes 1, so the sum cannot pass the sum of the gains, each times the loudest of what its wave has
left to play. That is held under `CEILING`, and so nothing can clip.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.view.audio.cues import Cues
from rotorwash.view.audio.drone import Drone, Source
from rotorwash.view.audio.hearing import FAINTEST, Ear, Voice
from rotorwash.view.audio.waves import Wave
from rotorwash.view.preferences import Volumes
from rotorwash.view.scene.action import follows_on

CEILING = 0.85
MOST_BANGS = 12

_FADE_S, _RECOVERY_S = 0.06, 0.4
_GONE = 0.25 * FAINTEST
# A sound card starts a sound this much later than it is asked to, at worst.
_LATENCY_S = 0.1
# A like sound this soon after another is heard as the same. It also thins a battle under time compression.
_APART_S, _COCKPIT_APART_S = 0.06, 0.7


@dataclass(eq=False, slots=True)
class Channel:
    voice: Voice
    level: float
    """Its voice's gain, as far as it has faded in or out."""
    gain: float = 0.0
    """What to play it at, with the volumes and the headroom."""
    age_s: float = 0.0

    @property
    def peak(self) -> float:
        wave = self.voice.wave
        return 1.0 if wave.loops else wave.peak_after((self.age_s - _LATENCY_S) * self.voice.rate)


class Mixer:
    def __init__(self, scenario: Scenario) -> None:
        self._drone, self._cues = Drone(scenario), Cues(scenario)
        self._loops: dict[tuple[Source, Wave], Channel] = {}
        self._bangs: list[Channel] = []
        self._time_s, self._duck, self._elapsed_s = -math.inf, 1.0, 0.0

    def waves(self) -> Iterator[Wave]:
        """Those that would take a noticeable part of a frame to make when first needed."""
        for wave in (*self._drone.waves(), *self._cues.waves()):
            yield from (wave, wave.dull)
        yield from self._drone.tones() + self._cues.calls()

    def mix(
        self,
        frame: Frame,
        events: Iterable[Event],
        elapsed_s: float,
        volumes: Volumes,
        *,
        is_inside: bool,
        is_running: bool,
    ) -> list[Channel]:
        """All that sounds now. A channel is the same object for as long as it plays."""
        now, passed_s = frame.readout(), max(frame.time_s - self._time_s, 0.0)
        if not follows_on(self._time_s, frame.time_s):
            self._drone.forget()
            self._cues.forget(frame)
            events = ()
            for channel in self._bangs:
                channel.voice = channel.voice._replace(gain=0.0)
        self._time_s, ear, kept = frame.time_s, Ear(now, is_inside), math.exp(-elapsed_s / _FADE_S)
        self._fade_loops(self._drone.voices(frame, now, ear, passed_s) if is_running else {}, kept)
        # The crash that ends a mission rings out under the last card.
        self._age_bangs(kept, is_cut=not is_running and frame.outcome == "unfinished")
        self._elapsed_s = elapsed_s
        for voice in self._cues.voices(frame, events, now, ear):
            self._strike(voice)
        channels = [*self._loops.values(), *self._bangs]
        self._leave_headroom(channels, volumes, elapsed_s)
        return channels

    def _fade_loops(self, voices: dict[Source, Voice], kept: float) -> None:
        before, self._loops = self._loops, {}
        for source, voice in voices.items():
            channel = before.pop((source, voice.wave), None) or Channel(voice, 0.0)
            channel.voice, channel.level = voice, voice.gain + (channel.level - voice.gain) * kept
            self._loops[source, voice.wave] = channel
        for key, channel in before.items():
            if channel.level > _GONE:
                channel.level *= kept
                self._loops[key] = channel

    def _age_bangs(self, kept: float, is_cut: bool) -> None:
        self._bangs = [each for each in self._bangs if each.level * each.peak > _GONE]
        for channel in self._bangs:
            # A frame behind, since a sound starts late in the frame that asks for it.
            channel.age_s += self._elapsed_s if channel.age_s else 1e-9
            if is_cut or not channel.voice.gain:
                channel.level *= kept

    def _strike(self, voice: Voice) -> None:
        apart_s = _COCKPIT_APART_S if voice.group == "cockpit" else _APART_S
        for each in self._bangs:
            if each.voice.wave is voice.wave and each.age_s < apart_s and 2.0 * each.level > voice.gain:
                return
        if len(self._bangs) >= MOST_BANGS:
            faintest = min(self._bangs, key=lambda each: each.level * each.peak)
            # Only a much louder sound hides the click of one that is cut off.
            if 4.0 * faintest.level * faintest.peak > voice.gain:
                return
            self._bangs.remove(faintest)
        self._bangs.append(Channel(voice, voice.gain))

    def _leave_headroom(self, channels: list[Channel], volumes: Volumes, elapsed_s: float) -> None:
        """All is turned down at once as far as it must be, and comes back slowly. Warnings give way last."""
        warnings = rest = 0.0
        for each in channels:
            each.gain = each.level * volumes.master * getattr(volumes, each.voice.group)
            if each.voice.group == "cockpit":
                warnings += each.gain * each.peak
            else:
                rest += each.gain * each.peak
        own_duck = min(1.0, 0.5 * CEILING / (warnings + 1e-9))
        recovered = 1.0 - (1.0 - self._duck) * math.exp(-elapsed_s / _RECOVERY_S)
        self._duck = min(recovered, (CEILING - warnings * own_duck) / (rest + 1e-9))
        for each in channels:
            each.gain *= own_duck if each.voice.group == "cockpit" else self._duck
