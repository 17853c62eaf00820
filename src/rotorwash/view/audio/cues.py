"""Which sounds begin in a frame. Those from afar wait until they have crossed the air to the pilot."""

import heapq
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rotorwash.base.scalar import ramp
from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Burst, Entity, ThreatLevel
from rotorwash.protocol.combat import Destroyed, Fired, Hit, Spotted, Warned
from rotorwash.protocol.events import Crashed, Event, TouchedDown
from rotorwash.protocol.frame import Caution, Frame, Readout
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.scenery import Crushed
from rotorwash.view.audio import bangs
from rotorwash.view.audio.hearing import FAINTEST, SOUND_MPS, Ear, Triple, Voice
from rotorwash.view.audio.waves import Wave

_SHELL_S, _ROCKET_S, _WRECK_S = 0.6, 1.6, 3.0
_DULL_BEYOND_M = 700.0
# No helicopter closes on a sound faster than this.
_CLOSING_MPS = SOUND_MPS + 120.0
_CAUTION_CHIME, _SEARCH_CHIME = (784.0, 622.0), (1250.0,)
_CHIME_EVERY_S = 5.0
# This comes and goes on any slope, and with the work of the hoist.
_UNCHIMED = Caution.STEEP_SLOPE.value


class _Front(NamedTuple):
    """A sound on its way."""

    soonest_s: float
    number: int
    made_s: float
    place_m: Triple
    wave: Wave
    gain: float
    carries_m: float


class Cues:
    def __init__(self, scenario: Scenario) -> None:
        self._volleys = {each.id: (bangs.volley(each), bangs.heft(each)) for each in scenario.cast.weapons}
        first_unit = len(scenario.cast.flyers)
        self._explosive = {
            entity
            for entity, unit in enumerate(scenario.cast.units, first_unit)
            if not (unit.vehicle and unit.vehicle.is_on_foot)
        }
        self._fronts: list[_Front] = []
        self._made = self._cautions = 0
        self._last_burst, self._chimed_s = -1, -math.inf

    def waves(self) -> Iterator[Wave]:
        yield from (wave for wave, _ in self._volleys.values())
        yield from map(bangs.explosion, (_SHELL_S, _ROCKET_S, _WRECK_S) if self._volleys else ())
        yield from (bangs.bump(), bangs.crash())

    def calls(self) -> list[Wave]:
        """Those in the cockpit, which are never muffled."""
        return [bangs.squelch(), bangs.chime(*_CAUTION_CHIME), bangs.chime(*_SEARCH_CHIME), bangs.clang()]

    def forget(self, frame: Frame) -> None:
        """Take this frame as the start: nothing that came before it is heard."""
        self._fronts, self._cautions, self._chimed_s = [], frame.readout().cautions, -math.inf
        self._last_burst = max(frame.battle.bursts["id"].tolist(), default=-1)

    def voices(self, frame: Frame, events: Iterable[Event], now: Readout, ear: Ear) -> list[Voice]:
        voices = [voice for event in events if (voice := self._of(event, frame, ear))]
        is_lit, self._cautions = now.cautions & ~self._cautions & ~_UNCHIMED, now.cautions
        if is_lit and now.alive and frame.time_s - self._chimed_s > _CHIME_EVERY_S:
            self._chimed_s = frame.time_s
            voices.append(Voice(bangs.chime(*_CAUTION_CHIME), "cockpit", 0.14))
        if len(bursts := frame.battle.bursts):
            for index in (bursts["id"] > self._last_burst).nonzero()[0].tolist():
                self._burst(Burst._make(bursts.item(index)), ear)
        return voices + list(self._arrivals(frame.time_s, ear))

    def _of(self, event: Event, frame: Frame, ear: Ear) -> Voice | None:
        match event:
            case Fired(entity=entity):
                wave, heft = self._volleys[event.weapon]
                if entity == PLAYER:
                    return Voice(ear.muffled(wave), "battle", 0.45 + 0.2 * heft)
                self._send(event.tick, _place_m(frame, entity), wave, 0.6, 100.0 + 400.0 * heft, ear)
            case Hit(entity=entity) if entity == PLAYER and event.amount > 0.0:
                gain, rate = 0.4 + 0.4 * ramp(event.amount, 1.0, 30.0), _varied(event.tick)
                came_from_m = [
                    here - 20.0 * way for here, way in zip(ear.place_m, event.direction, strict=True)
                ]
                return Voice(bangs.clang(), "battle", gain, rate, ear.pan(came_from_m))
            case Crashed(aircraft=aircraft):
                if aircraft == PLAYER:
                    return Voice(bangs.crash(), "aircraft", 0.9)
                other = frame.readout(aircraft)
                self._send(event.tick, (other.x_m, other.y_m, other.z_m), bangs.crash(), 0.9, 500.0, ear)
            case Destroyed(entity=entity) if entity in self._explosive:
                self._send(event.tick, _place_m(frame, entity), bangs.explosion(_WRECK_S), 1.0, 1200.0, ear)
            case TouchedDown(aircraft=aircraft) if aircraft == PLAYER:
                return Voice(bangs.bump(), "aircraft", 0.15 + 0.6 * ramp(event.sink_mps, 0.2, 4.0))
            case Crushed(aircraft=aircraft) if aircraft == PLAYER:
                return Voice(bangs.bump(), "aircraft", 0.4, 1.6)
            case Warned(aircraft=aircraft) if aircraft == PLAYER and event.level < ThreatLevel.MISSILE:
                return Voice(bangs.chime(*_SEARCH_CHIME), "cockpit", 0.1)
            case Radio() | Spotted():
                return Voice(bangs.squelch(), "cockpit", 0.12)
        return None

    def _burst(self, burst: Burst, ear: Ear) -> None:
        self._last_burst = max(self._last_burst, burst.id)
        place_m = burst.x_m, burst.y_m, burst.z_m
        if burst.radius_m:
            size = ramp(burst.radius_m, 2.0, 15.0)
            wave = bangs.explosion(_ROCKET_S if size > 0.25 else _SHELL_S)
            self._send(burst.tick, place_m, wave, 0.5 + 0.5 * size, 150.0 + 750.0 * size, ear)
        else:
            self._send(burst.tick, place_m, bangs.bump(), 0.2, 8.0, ear)

    def _send(self, tick: int, place_m: Triple, wave: Wave, gain: float, carries_m: float, ear: Ear) -> None:
        if gain * ear.gain(place_m, carries_m) > 2.0 * FAINTEST:
            self._made += 1
            made_s = tick * TICK_S
            heapq.heappush(self._fronts, _Front(made_s, self._made, made_s, place_m, wave, gain, carries_m))

    def _arrivals(self, time_s: float, ear: Ear) -> Iterator[Voice]:
        while self._fronts and self._fronts[0].soonest_s <= time_s:
            front = heapq.heappop(self._fronts)
            range_m = math.dist(front.place_m, ear.place_m)
            if (left_m := range_m - SOUND_MPS * (time_s - front.made_s)) > 1.0:
                heapq.heappush(self._fronts, front._replace(soonest_s=time_s + left_m / _CLOSING_MPS))
                continue
            wave = front.wave.dull if range_m > _DULL_BEYOND_M else ear.muffled(front.wave)
            gain = front.gain * ear.gain(front.place_m, front.carries_m)
            yield Voice(wave, "battle", gain, _varied(front.number), ear.pan(front.place_m))


def _place_m(frame: Frame, entity: int) -> Triple:
    row = Entity._make(frame.battle.entities.item(entity))
    return row.x_m, row.y_m, row.z_m


def _varied(number: int) -> float:
    """A rate of play near 1, so that like sounds do not ring as one."""
    return 0.94 + 0.12 * (number * 0.618 % 1.0)
