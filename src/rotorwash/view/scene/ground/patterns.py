"""Tiling textures, made from noise: grass, treetops and cloud."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.vector import Vec3

Field = NDArray[np.float32]
Texels = NDArray[np.uint8]
"""Rows from the south, columns from the west, and four channels."""


def texels(*channels: NDArray[np.floating]) -> Texels:
    """From four channels that run from 0 to 1."""
    packed = np.empty((*channels[0].shape, 4), np.uint8)
    for index, channel in enumerate(channels):
        packed[..., index] = np.clip(channel, 0.0, 1.0) * 255.0 + 0.5
    return packed


def noise(size: int, seed: int, fewest: float, most: float, roughness: float = 1.0) -> Field:
    """With a deviation of 1, and from `fewest` to `most` waves across. At a roughness of 1 all sizes show."""
    waves = np.hypot(np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size))
    band = (waves >= fewest) & (waves <= most)
    spectrum = np.zeros(waves.shape, np.complex64)
    phases = np.random.default_rng(seed).random(np.count_nonzero(band))
    spectrum[band] = np.exp(2j * np.pi * phases) * waves[band] ** (roughness - 2.0)
    field: Field = np.fft.irfft2(spectrum).astype(np.float32)
    return field / float(field.std())


@lru_cache(maxsize=2)
def close_detail(toward_light: Vec3) -> Texels:
    """The shade of grass, its dry patches, the light on treetops, and each tree's own tone."""
    size = 512
    grass = (
        0.5 + 0.1 * noise(size, 3, 8, 250, 1.25) + 0.07 * np.tanh(4.0 * noise(size, 4, 20, 70) - 5.0) + 0.06
    )
    patches = 0.5 + 0.2 * noise(size, 5, 3, 120, 0.85)
    return texels(grass, patches, *_treetops(size, toward_light))


@cache
def clouds() -> Texels:
    """Their thickness, in every channel."""
    thickness = 0.5 + 0.16 * noise(512, 11, 2, 120, 0.55)
    return texels(*[thickness] * 4)


def _treetops(size: int, toward_light: Vec3) -> tuple[Field, Field]:
    """Crowns of leafy boughs, seen from above, with the taller over the shorter and shading them."""
    top, tone = _canopy(size)
    level = max(1e-6, float(np.hypot(toward_light.x, toward_light.y)))
    east, north = toward_light.x / level, toward_light.y / level

    def sunward(steps: int) -> Field:
        return np.roll(top, (-round(steps * north), -round(steps * east)), axis=(0, 1))

    facing = np.tanh(0.3 * (sunward(-1) - sunward(1)))
    # The sun is taken to be fairly high at any hour, or at dawn no tree would show.
    overhang = np.max([sunward(steps) - 0.8 * steps for steps in range(2, 18, 2)], axis=0) - top
    sunlit = 1.0 - np.clip(overhang / 5.0, 0.0, 1.0)
    light = (0.25 + 0.75 * np.clip(top / 24.0, 0.0, 1.0)) * (0.4 + sunlit * (0.4 + 0.2 * facing))
    light = 1.35 * light + 0.04 * noise(size, 8, 90, 250)
    # The shader fades detail towards a half, which must therefore be its mean.
    return light + (0.5 - light.mean()), tone + (0.5 - tone.mean())


@cache
def _canopy(size: int) -> tuple[Field, Field]:
    """The height of the leaves in texels, and the tone of the tree that they belong to."""
    luck = np.random.default_rng(7)
    top, tone = np.zeros((2, size, size), np.float32)
    boughs = noise(size, 9, 35, 110)
    for _ in range(1100):
        radius = int(luck.integers(8, 19))
        span = np.arange(-radius - 4, radius + 5)
        window = np.ix_(*((span + centre) % size for centre in luck.integers(size, size=2)))
        out = np.hypot(span, span[:, None]) / np.minimum(radius + 1.6 * boughs[window], radius + 4.0)
        dome = np.sqrt(np.maximum(0.0, 1.0 - out * out))
        height = ((dome + luck.uniform(0.0, 0.8)) * radius + 0.9 * boughs[window]) * (dome > 0.0)
        tone[window] = np.where(height > top[window], luck.uniform(0.1, 1.0), tone[window])
        top[window] = np.maximum(height, top[window])
    return top, tone
