"""The sounds that go on: rotors, engines, wind and warning tones."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import rotor_mounts
from rotorwash.view.audio.waves import LOOP_LENGTH, LOOP_S, Samples, Wave, fitted, noise, sine, turns


class Beat(NamedTuple):
    """What a type's rotors sound like at their governed speed."""

    passage_hz: float
    """How often a blade of the main rotor passes."""
    tail_hz: float
    """The same of the tail rotor, or 0."""
    twin_lag: float
    """How far the other lifting rotor's blades follow, as a share of the gap between two. 0 with none."""
    slap: float
    """How readily its blades strike a wake."""

    @property
    def rate(self) -> float:
        """At which to play its waves."""
        return fitted(self.passage_hz)


def beat_of(aircraft: AircraftSpec) -> Beat:
    main, other = rotor_mounts(aircraft)
    passage_hz, other_hz = (each.rotor.blades * each.rotor.speed_radps / math.tau for each in (main, other))
    if not other.lifts:
        # Few blades are each more heavily loaded.
        return Beat(passage_hz, other_hz, 0.0, min(1.0, 2.0 / main.rotor.blades))
    apart_m = other.hub_m - main.hub_m
    if abs(apart_m.y) > 0.5 * main.rotor.radius_m:
        # A tandem's rear rotor always flies in the wake of the front one.
        return Beat(passage_hz, 0.0, 0.36, 1.0)
    is_intermeshing = abs(apart_m.x) > 0.01 * main.rotor.radius_m
    return Beat(passage_hz, 0.0, 0.25, 0.3) if is_intermeshing else Beat(passage_hz, 0.0, 0.5, 0.45)


@cache
def rotor(beat: Beat) -> Wave:
    """A thump and a swish for each blade, over the buzz of the tail rotor."""
    swish = _pulses(beat, 0.16 / beat.passage_hz)
    samples = 1.3 * _thumps(beat, 0.0035) + 0.3 * sine(turns(beat.passage_hz) + 0.5)
    samples += (0.04 + 0.3 * swish) * noise(LOOP_LENGTH, 120.0, 900.0)
    if beat.tail_hz:
        phase = turns(beat.tail_hz / beat.rate)
        for harmonic in range(1, 7):
            samples += 0.11 / harmonic * sine(harmonic * phase + 0.13 * harmonic * harmonic)
    return Wave(np.tanh(0.8 * samples), loops=True)


@cache
def slap(beat: Beat) -> Wave:
    """The crack of a blade on a vortex. It keeps time with `rotor`."""
    crack = _pulses(beat, 0.003) * noise(LOOP_LENGTH, 300.0, 2200.0)
    return Wave(np.tanh(1.5 * _thumps(beat, 0.0007) + 0.35 * crack), loops=True)


@cache
def turbine() -> Wave:
    samples = 0.5 * noise(LOOP_LENGTH, 250.0, 3000.0)
    waver = 0.4 * sine(turns(2.5)) + 0.25 * sine(turns(6.0))
    for frequency_hz, level in ((590.0, 0.25), (1430.0, 0.3), (2870.0, 0.22), (2905.0, 0.15), (4310.0, 0.1)):
        samples += level * sine(turns(frequency_hz) + waver * frequency_hz / 4000.0)
    return Wave(samples, loops=True)


@cache
def wind() -> Wave:
    return Wave(noise(LOOP_LENGTH, 120.0, 900.0) + 0.3 * noise(LOOP_LENGTH, 250.0, 3000.0), loops=True)


@cache
def roar() -> Wave:
    """Of a jet, or of a rocket's motor."""
    return Wave(
        np.tanh(0.5 * noise(LOOP_LENGTH, 30.0, 220.0) + 0.4 * noise(LOOP_LENGTH, 300.0, 2200.0)), loops=True
    )


@cache
def propeller() -> Wave:
    samples, phase = 0.25 * noise(LOOP_LENGTH, 120.0, 900.0), turns(78.0)
    for harmonic in range(1, 10):
        samples += sine(harmonic * phase + 0.13 * harmonic * harmonic) / harmonic
    return Wave(samples, loops=True)


@cache
def tone(beeps_hz: float, duty: float, *pitches_hz: float) -> Wave:
    """Beeps that take each pitch in turn, and sound for `duty` of the time."""
    count = len(pitches_hz)
    beeps = count * turns(round(beeps_hz * LOOP_S / count) / LOOP_S)
    within = beeps % 1.0
    gate = np.clip(np.minimum(within, duty - within) / (0.008 * beeps_hz), 0.0, 1.0)
    phase = np.choose(beeps.astype(int) % count, [turns(each) for each in pitches_hz])
    return Wave(gate * gate * (3.0 - 2.0 * gate) * (sine(phase) + 0.2 * sine(2.0 * phase)), loops=True)


def _offsets_s(beat: Beat) -> list[tuple[float, Samples]]:
    """For each lifting rotor, its loudness and the time from its nearest blade's passing."""
    phase = turns(beat.passage_hz)
    lags = ((1.0, 0.0), (0.55, beat.twin_lag))[: 2 if beat.twin_lag else 1]
    return [(level, (phase - lag - np.round(phase - lag)) / beat.passage_hz) for level, lag in lags]


def _pulses(beat: Beat, width_s: float) -> Samples:
    pulses: Samples = np.sum([level * _bell(each / width_s) for level, each in _offsets_s(beat)], axis=0)
    return pulses


def _thumps(beat: Beat, width_s: float) -> Samples:
    """The pressure rises ahead of a blade, and falls behind it."""
    width_s = min(width_s, 0.12 / beat.passage_hz)
    shapes = [-2.33 * level * each / width_s * _bell(each / width_s) for level, each in _offsets_s(beat)]
    thumps: Samples = np.sum(shapes, axis=0)
    return thumps


def _bell(widths: Samples) -> Samples:
    bell: Samples = np.exp(-np.minimum(widths * widths, 30.0))
    return bell
