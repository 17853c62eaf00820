"""Which loops sound in a frame, and how: the player's aircraft, its tones, and the nearest of the others."""

import math
from collections.abc import Iterator
from operator import itemgetter

from rotorwash.base.scalar import clamp, ramp
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Round, RoundKind, ThreatLevel
from rotorwash.protocol.frame import Advisory, Caution, Frame, Readout
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.traffic import TrafficPhase
from rotorwash.view.advice.cautions import alerts_for
from rotorwash.view.advice.flying import is_unpowered
from rotorwash.view.audio import loops
from rotorwash.view.audio.hearing import FAINTEST, Ear, Group, Triple, Voice
from rotorwash.view.audio.waves import Wave
from rotorwash.view.drawing.palette import WARNING
from rotorwash.view.scene.action import places_of
from rotorwash.view.seldom import between_decisions

Source = tuple[str, int]
"""A kind of loop, and whose it is."""

_MOST_OTHERS = 4
_SPOOL_S = 2.5
_FULL_POWER = (TrafficPhase.TAKEOFF_ROLL, TrafficPhase.CLIMB_OUT, TrafficPhase.GO_AROUND)
_BUFFETING = (Caution.BLADE_STALL | Caution.VORTEX_RING).value
# Beeps a second, the share of the time that they sound, and their pitches.
_MISSILE, _WARNING = (8.0, 1.0, 1500.0, 1100.0), (3.0, 0.6, 880.0, 660.0)
_LOW_ROTOR, _TRACKED = (2.0, 0.85, 420.0), (4.0, 0.25, 1250.0)
_Other = tuple[float, Source, Wave, float, Triple, Triple]
"""Its gain, what it is, its wave and rate, and its place and velocity."""


class Drone:
    def __init__(self, scenario: Scenario) -> None:
        self._beats = [loops.beat_of(each.aircraft) for each in scenario.cast.flyers]
        kinds = scenario.traffic.kinds if scenario.traffic else {}
        self._jets = {name for name, kind in kinds.items() if "jet" in kind.look or kind.look == "airliner"}
        self._has_aeroplanes = bool(kinds)
        self._own_loops = (
            loops.rotor(self._beats[PLAYER]),
            loops.slap(self._beats[PLAYER]),
            loops.turbine(),
            loops.wind(),
        )
        self._spool: float | None = None
        self._others_due, self._was_inside = between_decisions(), False
        self._of_others: dict[Source, Voice] = {}

    def waves(self) -> Iterator[Wave]:
        yield from (*self._own_loops, loops.roar())
        yield from map(loops.rotor, self._beats)
        yield from [loops.propeller()] if self._has_aeroplanes else []

    def tones(self) -> list[Wave]:
        return [loops.tone(*each) for each in (_MISSILE, _WARNING, _LOW_ROTOR, _TRACKED)]

    def forget(self) -> None:
        self._spool = None

    def voices(self, frame: Frame, now: Readout, ear: Ear, passed_s: float) -> dict[Source, Voice]:
        """`passed_s` is of the flight's own time."""
        voices = self._own(now, ear, passed_s) if now.alive else {}
        if now.alive and (tone := _tone(frame, now)):
            voices["tone", PLAYER] = Voice(loops.tone(*tone), "cockpit", 0.12)
        if self._others_due.is_due(frame.tick) or ear.is_inside != self._was_inside:
            self._was_inside, self._of_others = ear.is_inside, self._loudest_others(frame, ear)
        return voices | self._of_others

    def _loudest_others(self, frame: Frame, ear: Ear) -> dict[Source, Voice]:
        voices = {}
        loudest = sorted(self._others(frame, ear), key=itemgetter(0, 1), reverse=True)[:_MOST_OTHERS]
        for gain, source, wave, rate, place_m, velocity_mps in loudest:
            if gain > FAINTEST:
                rate *= ear.doppler(place_m, velocity_mps)
                group: Group = "battle" if source[0] == "motor" else "aircraft"
                voices[source] = Voice(ear.muffled(wave), group, gain, rate, ear.pan(place_m))
        return voices

    def _own(self, now: Readout, ear: Ear, passed_s: float) -> dict[Source, Voice]:
        beat, speed, torque = self._beats[PLAYER], now.rotor_speed, clamp(now.torque, 0.0, 1.2)
        is_idling = now.advisories & Advisory.THROTTLE_CLOSED.value
        wanted = 0.0 if now.cautions & Caution.NO_POWER.value else 0.6 if is_idling else 0.88 + 0.14 * torque
        before = wanted if self._spool is None else self._spool
        self._spool = spool = wanted + (before - wanted) * math.exp(-passed_s / _SPOOL_S)
        # Blades meet their own wake in a turn, in a descent with some speed, and when they are worked hard.
        load = (
            0.6 * ramp(torque, 0.6, 1.05)
            + 0.6 * ramp(abs(now.roll_rad), 0.25, 0.9)
            + 0.6 * ramp(-now.climb_mps, 1.0, 4.0) * ramp(now.airspeed_mps, 8.0, 25.0)
            + 0.4 * ramp(now.airspeed_mps, 45.0, 80.0)
            + bool(now.cautions & _BUFFETING)
        )
        turning, rate = min(speed * speed, 1.1), beat.rate * max(speed, 0.1)
        rush, shut_in = min(now.airspeed_mps / 75.0, 1.2), 0.7 if ear.is_inside else 1.0
        rotor, slap, turbine, wind = self._own_loops
        levels = (
            ("rotor", rotor, turning * (0.26 + 0.08 * torque), rate),
            ("slap", slap, turning * shut_in * beat.slap * (0.02 + 0.24 * min(load, 1.0)), rate),
            ("turbine", turbine, 0.075 * shut_in * spool * spool, max(spool, 0.1)),
            ("wind", wind, 0.16 * shut_in * rush * rush, 0.7 + 0.6 * rush),
        )
        return {(kind, PLAYER): Voice(ear.muffled(wave), "aircraft", *how) for kind, wave, *how in levels}

    def _others(self, frame: Frame, ear: Ear) -> Iterator[_Other]:
        entities = frame.battle.entities
        for index, place_m in enumerate(places_of(frame.aircraft).tolist()):
            if index == PLAYER or (gain := 0.3 * ear.gain(place_m, 45.0)) < FAINTEST:
                continue
            if (other := frame.readout(index)).alive and (not len(entities) or entities["present"][index]):
                beat, speed = self._beats[index], other.rotor_speed
                velocity_mps: Triple = other.east_mps, other.north_mps, other.climb_mps
                gain *= min(speed * speed, 1.1)
                yield gain, ("rotor", index), loops.rotor(beat), beat.rate * speed, place_m, velocity_mps
        for each in frame.traffic.aeroplanes:
            if each.phase != TrafficPhase.PARKED:
                is_jet = frame.traffic.schedule[each.aeroplane].type_id in self._jets
                power, place_m = 1.0 if each.phase in _FULL_POWER else 0.3, (each.x_m, each.y_m, each.z_m)
                gain = 0.5 * power * each.presence * ear.gain(place_m, 150.0 if is_jet else 60.0)
                along = math.sin(each.heading_rad), math.cos(each.heading_rad), 0.0
                wave, velocity_mps = (
                    loops.roar() if is_jet else loops.propeller(),
                    [each.speed_mps * a for a in along],
                )
                yield gain, ("aeroplane", each.aeroplane), wave, 0.7 + 0.4 * power, place_m, velocity_mps
        rounds = frame.battle.rounds
        for index in rounds["burning"].nonzero()[0].tolist() if len(rounds) else ():
            shot = Round._make(rounds.item(index))
            if shot.kind in (RoundKind.ROCKET, RoundKind.MISSILE):
                place_m = shot.x_m, shot.y_m, shot.z_m
                velocity_mps = [shot.east_mps, shot.north_mps, shot.climb_mps]
                yield (
                    0.4 * ear.gain(place_m, 30.0),
                    ("motor", shot.id),
                    loops.roar(),
                    1.5,
                    place_m,
                    velocity_mps,
                )


def _tone(frame: Frame, now: Readout) -> tuple[float, ...] | None:
    """Only the gravest sounds, and only for what the HUD shows."""
    threat = max(frame.battle.threats["level"].tolist(), default=0)
    if threat == ThreatLevel.MISSILE:
        return _MISSILE
    if now.cautions and not now.on_ground:
        warnings = [each for each in alerts_for(now) if each.colour == WARNING]
        if any(each.name == "LOW ROTOR SPEED" for each in warnings):
            return _LOW_ROTOR
        if warnings and not is_unpowered(now):
            return _WARNING
    return _TRACKED if threat >= ThreatLevel.TRACKING else None
