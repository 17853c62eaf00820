"""A wave of samples, and the few tools that every sound is made with."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE_HZ = 32_000
LOOP_LENGTH = 1 << 16
LOOP_S = LOOP_LENGTH / RATE_HZ

# Well under half the rate, so that a wave can be played faster or resampled crudely and stay clean.
_HIGHEST_HZ, _DULL_HZ = 8000.0, 750.0
_STEP = RATE_HZ // 20
_FADE_IN, _FADE_OUT = RATE_HZ // 1000, RATE_HZ // 25


class Wave:
    """Its peak is exactly 1, which the headroom counts on.

    A loop is filtered round its own end, so it has no seam. Any other starts and ends in silence.
    """

    def __init__(self, samples: Samples, *, loops: bool = False, highest_hz: float = _HIGHEST_HZ) -> None:
        samples = band(samples, 12.0, highest_hz, order=2 if highest_hz < _HIGHEST_HZ else 8)
        if not loops:
            samples[:_FADE_IN] *= np.linspace(0.0, 1.0, _FADE_IN)
            samples[-_FADE_OUT:] *= np.linspace(1.0, 0.0, _FADE_OUT)
        self.samples = (samples / np.abs(samples).max()).astype(np.float32)
        self.loops, self.length_s = loops, len(samples) / RATE_HZ
        peaks = np.maximum.reduceat(np.abs(self.samples), np.arange(0, len(samples), _STEP))
        self._peaks: list[float] = np.maximum.accumulate(peaks[::-1])[::-1].tolist()

    @cached_property
    def dull(self) -> "Wave":
        """As it is heard through a canopy, or from far away."""
        return Wave(self.samples.astype(float), loops=self.loops, highest_hz=_DULL_HZ)

    def peak_after(self, played_s: float) -> float:
        """The loudest of what is still to come."""
        step = int(max(played_s, 0.0) * RATE_HZ) // _STEP
        return self._peaks[step] if step < len(self._peaks) else 0.0


def times_s(length_s: float) -> Samples:
    """A little longer than asked, at a length that the Fourier transform is quick at."""
    return np.arange(-(-round(length_s * RATE_HZ) // 4096) * 4096) / RATE_HZ


def band(samples: Samples, low_hz: float, high_hz: float, order: int = 2) -> Samples:
    spectrum = np.fft.rfft(samples) * _response(len(samples), low_hz, high_hz, order)
    return np.fft.irfft(spectrum, len(samples))


def noise(length: int, low_hz: float, high_hz: float) -> Samples:
    """Of unit power, and the same each time. It repeats smoothly after `LOOP_LENGTH`."""
    return np.resize(_noise(low_hz, high_hz), length)


def turns(frequency_hz: float) -> Samples:
    """The phase in turns through a loop, at the nearest frequency that fits it a whole number of times."""
    return np.arange(LOOP_LENGTH, dtype=np.float64) * (max(1, round(frequency_hz * LOOP_S)) / LOOP_LENGTH)


def fitted(frequency_hz: float) -> float:
    """The rate of play that brings `turns` to exactly this frequency."""
    return frequency_hz * LOOP_S / max(1, round(frequency_hz * LOOP_S))


def sine(phase: Samples) -> Samples:
    return np.sin((2.0 * np.pi * (phase - np.floor(phase))).astype(np.float32)).astype(float)


def struck(since_s: Samples, rise_s: float, fall_s: float) -> Samples:
    """An envelope that is 0 before its start."""
    since_s = np.maximum(since_s, 0.0)
    envelope: Samples = -np.expm1(-since_s / rise_s) * np.exp(-since_s / fall_s)
    return envelope


def _response(length: int, low_hz: float, high_hz: float, order: int) -> Samples:
    hz = np.fft.rfftfreq(length, 1.0 / RATE_HZ)
    over, under = (hz / high_hz) ** 2, (hz / low_hz) ** 2
    gains: Samples = under / np.sqrt((1.0 + under * under) * (1.0 + over**order))
    return gains


@cache
def _noise(low_hz: float, high_hz: float) -> Samples:
    white = np.random.default_rng(round(low_hz + high_hz)).standard_normal(LOOP_LENGTH)
    coloured = band(white, low_hz, high_hz)
    return coloured / float(coloured.std())
