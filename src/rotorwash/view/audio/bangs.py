"""The sounds that happen once: shots, launches, explosions, knocks and clicks."""

from functools import cache

import numpy as np

from rotorwash.content.techref.chain import Chain
from rotorwash.view.audio.waves import RATE_HZ, Samples, Wave, noise, sine, struck, times_s

_LONGEST_VOLLEY_S = 4.0


def heft(chain: Chain) -> float:
    """From 0 for a rifle to 1 for a heavy gun or a rocket, by the mass of a round."""
    return float(np.interp(np.log10(max(chain.round.carried_kg, 1e-3)), (-1.8, 0.8), (0.0, 1.0)))


def volley(chain: Chain) -> Wave:
    """One burst, salvo or missile, at the weapon's own rate of fire."""
    gap_s = 60.0 / chain.launcher.shots_per_minute
    count = min(chain.weapon.burst, 1 + int(_LONGEST_VOLLEY_S / gap_s))
    return _volley(chain.launcher.look == "gun", round(heft(chain), 1), count, gap_s if count > 1 else 0.0)


@cache
def _volley(is_gun: bool, size: float, count: int, gap_s: float) -> Wave:
    since_s = times_s(0.35 + 0.5 * size if is_gun else 1.6)
    if is_gun:
        hiss = struck(since_s, 0.0003, 0.008 + 0.012 * size)
        rumble = 0.3 * struck(since_s, 0.001, 0.04 + 0.09 * size)
        thump = 1.6 * _thud(since_s, 170.0 - 115.0 * size, 0.018 + 0.05 * size)
    else:
        hiss, rumble = 0.6 * struck(since_s, 0.03, 0.3), 0.6 * struck(since_s, 0.01, 0.35)
        thump = 1.2 * _thud(since_s, 70.0, 0.06)
    # The envelopes are added up before the noise is, so that no two shots are alike.
    layers = np.zeros((3, len(times_s(len(since_s) / RATE_HZ + gap_s * count))))
    for shot in range(count):
        start = round(shot * gap_s * RATE_HZ)
        layers[:, start : start + len(since_s)] += hiss, rumble, thump
    length = layers.shape[1]
    samples = layers[0] * noise(length, 250.0, 3000.0) + layers[1] * noise(length, 30.0, 220.0) + layers[2]
    return Wave(np.tanh(2.0 * samples / np.abs(samples).max()))


@cache
def explosion(length_s: float) -> Wave:
    since_s = times_s(length_s)
    samples = 2.0 * _thud(since_s, 38.0 + 30.0 / length_s, 0.07 * length_s)
    samples += struck(since_s, 0.0005, 0.025 * length_s) * noise(len(since_s), 300.0, 2200.0)
    samples += 0.4 * struck(since_s, 0.002, 0.1 * length_s) * noise(len(since_s), 120.0, 900.0)
    samples += struck(since_s, 0.01, 0.2 * length_s) * noise(len(since_s), 30.0, 220.0)
    return Wave(np.tanh(0.7 * samples))


@cache
def clang() -> Wave:
    """A round through the airframe."""
    since_s = times_s(0.35)
    samples = struck(since_s, 0.0002, 0.008) * noise(len(since_s), 250.0, 3000.0) + _thud(
        since_s, 140.0, 0.03
    )
    for pitch_hz, fall_s in ((430.0, 0.06), (1130.0, 0.045), (1870.0, 0.03), (2960.0, 0.02)):
        samples += 0.45 * struck(since_s, 0.0003, fall_s) * sine(pitch_hz * since_s)
    return Wave(np.tanh(samples))


@cache
def bump() -> Wave:
    """The gear on the ground, or a round in it."""
    since_s = times_s(0.5)
    scuff = 0.25 * struck(since_s, 0.002, 0.05) * noise(len(since_s), 120.0, 900.0)
    return Wave(_thud(since_s, 62.0, 0.08) + scuff)


@cache
def crash() -> Wave:
    """A blow, and then the blades and the metal breaking up."""
    since_s = times_s(2.4)
    breaking = np.sum([struck(since_s - 0.05 * n**1.4, 0.001, 0.07) / (1.0 + 0.4 * n) for n in range(9)], 0)
    samples = breaking * (0.7 * noise(len(since_s), 300.0, 2200.0) + 0.4 * sine(347.0 * since_s))
    samples += struck(since_s, 0.005, 0.45) * noise(len(since_s), 30.0, 220.0) + 2.0 * _thud(
        since_s, 48.0, 0.2
    )
    return Wave(np.tanh(0.7 * samples))


@cache
def squelch() -> Wave:
    """A radio keyed, and let go."""
    since_s = times_s(0.3)
    click = np.sum(
        [struck(since_s - at_s, 0.0003, 0.003) * sine(1500.0 * since_s) for at_s in (0.004, 0.16)], 0
    )
    carrier = np.interp(since_s, (0.0, 0.01, 0.15, 0.17), (0.0, 0.06, 0.09, 0.0))
    return Wave(click + carrier * noise(len(since_s), 300.0, 2200.0))


@cache
def chime(*pitches_hz: float) -> Wave:
    since_s = times_s(0.6 + 0.16 * len(pitches_hz))
    notes = [struck(since_s - 0.16 * n, 0.004, 0.11) * sine(hz * since_s) for n, hz in enumerate(pitches_hz)]
    return Wave(np.sum(notes, 0))


def _thud(since_s: Samples, pitch_hz: float, fall_s: float) -> Samples:
    """A low note that drops to its pitch as it dies."""
    return struck(since_s, 0.001, fall_s) * sine(pitch_hz * (since_s - fall_s * np.expm1(-since_s / fall_s)))
