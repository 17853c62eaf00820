"""Write the two made-up theatres, an island and a desert: shaped from noise, and then worn by rivers."""

import argparse
import heapq

import numpy as np
from scipy import ndimage

from rotorwash.base.folders import SHIPPED
from rotorwash.content.theatres.cover import BARE, CoverSpec
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest

SIDE, CELL_M = 401, 75.0
NORTH_KM, EAST_KM = (np.mgrid[:SIDE, :SIDE] - SIDE // 2) * (CELL_M / 1000)
NEIGHBOURS = [(up, across) for up in (-1, 0, 1) for across in (-1, 0, 1) if up or across]
CREDIT = "Made up: shaped from noise and worn by simulated rivers."


def noise(seed: int, longest_km: float, roughness: float = 1.0) -> np.ndarray:
    """With a deviation of 1. A greater roughness keeps more of the short waves."""
    per_km = np.hypot(*np.meshgrid(*[np.fft.fftfreq(SIDE, CELL_M / 1000)] * 2))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    field = np.fft.ifft2(spectrum * np.hypot(per_km, 1 / longest_km) ** (roughness - 3.0)).real
    return (field - field.mean()) / field.std()


def bump(east_km: float, north_km: float, radius_km: float, warp_km: np.ndarray | float = 0.0) -> np.ndarray:
    return np.exp(-(((np.hypot(EAST_KM - east_km, NORTH_KM - north_km) + warp_km) / radius_km) ** 2))


def drainage(heights_m: np.ndarray, is_outlet: np.ndarray) -> tuple[list[int], list[int]]:
    """The cells from the outlets upward, and the one that each drains into. A hollow spills at its rim."""
    flat, into, order = heights_m.ravel().tolist(), [-1] * heights_m.size, []
    waiting = [(flat[each], each) for each in np.flatnonzero(is_outlet).tolist()]
    for _, each in waiting:
        into[each] = each
    heapq.heapify(waiting)
    while waiting:
        level_m, cell = heapq.heappop(waiting)
        order.append(cell)
        row, column = divmod(cell, SIDE)
        for up, across in NEIGHBOURS:
            if (
                0 <= row + up < SIDE
                and 0 <= column + across < SIDE
                and into[near := cell + up * SIDE + across] < 0
            ):
                into[near] = cell
                heapq.heappush(waiting, (max(flat[near], level_m + 1e-3), near))
    return order, into


def worn(heights_m: np.ndarray, is_outlet: np.ndarray, softness: np.ndarray, passes: int) -> np.ndarray:
    """Each stream cuts toward the cell below it, by the root of the area that it drains."""
    luck = np.random.default_rng(0)
    for _ in range(passes):
        # A little unevenness keeps the streams off the lines of the grid.
        order, into = drainage(heights_m + luck.uniform(0.0, 5.0, heights_m.shape), is_outlet)
        area = [1.0] * heights_m.size
        for cell in reversed(order):
            area[into[cell]] += area[cell] * (into[cell] != cell)
        flat, cutting = heights_m.ravel().tolist(), (softness.ravel() * np.sqrt(area)).tolist()
        for cell in order:
            flat[cell] = (flat[cell] + cutting[cell] * flat[into[cell]]) / (1.0 + cutting[cell])
        heights_m = ndimage.gaussian_filter(np.reshape(flat, heights_m.shape), 0.45)
    return heights_m


def island() -> np.ndarray:
    """Two volcanoes, with a plain on the south-east shore."""
    warp_km = 0.55 * noise(1, 6.0)
    land = (
        bump(-3.5, 3.0, 7.2, warp_km)
        + 0.8 * bump(7.5, 8.0, 3.6, warp_km)
        + 0.72 * bump(3.0, -6.0, 5.5, warp_km)
    )
    land += 0.5 * bump(-9.5, -8.5, 1.7, 0.5 * warp_km) + 0.03 * noise(2, 2.0) - 0.33
    cones_m = 1500 * bump(-3.5, 3.5, 4.0, 0.6 * warp_km) + 620 * bump(7.5, 8.0, 2.2, 0.4 * warp_km)
    cones_m += 260 * bump(-9.5, -8.5, 1.0, 0.3 * warp_km) + 350 * bump(-3.5, 3.5, 1.5)
    inland = np.clip(land / 0.2, 0.0, 1.0)
    heights_m = np.where(land > 0.0, 6 + 70 * land + inland * cones_m * (1 + 0.1 * noise(3, 3.0)), -3.0)
    heights_m = worn(heights_m, land <= 0.0, np.clip(cones_m / 300, 0.02, 1.0) * 0.06, 18)
    heights_m -= 330 * bump(-3.5, 3.5, 0.55)
    return np.where(land > 0.0, np.maximum(heights_m, 1.0), 0.0)


def desert() -> np.ndarray:
    """Tablelands cut by canyons, buttes, a dry lake, and dunes."""
    rise = 0.055 * (NORTH_KM - 0.5 * EAST_KM) + 0.33 * noise(4, 7.0) - 0.55 * bump(2.0, -6.0, 6.0)
    beds_m = sum(
        thick_m / (1.0 + np.exp((foot - rise) / 0.022))
        for foot, thick_m in ((0.0, 170), (0.38, 140), (0.8, 210))
    )
    heights_m = (
        620 + beds_m + 45 * ndimage.gaussian_filter(rise, 9) + 0.05 * ndimage.gaussian_filter(beds_m, 8)
    )
    is_rim = np.ones((SIDE, SIDE), bool)
    is_rim[1:, :] = False
    heights_m = worn(
        heights_m, is_rim | (bump(2.0, -6.0, 2.0) > 0.4), np.clip(beds_m / 150, 0.0, 1.0) * 0.012, 10
    )
    crests = np.sin(2 * np.pi * (0.8 * EAST_KM + 0.6 * NORTH_KM + 0.16 * noise(5, 2.5, 0.4)) / 0.62)
    return heights_m + 26 * (1 - np.abs(crests)) * np.clip(2.5 * bump(-9.0, -10.0, 5.0) - 0.7, 0.0, 1.0) * (
        beds_m < 20
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    place = {"credit": CREDIT, "cell_x_m": CELL_M, "cell_y_m": CELL_M}
    sea = CoverSpec(wooded=0.3, settled=0.7, hedged=0.25, level_lakes=False, sea_level_m=0.0)
    sand = CoverSpec(wooded=0.0, settled=0.15, hedged=0.0, level_lakes=False)
    for name, manifest, heights_m in (
        (
            "tamarind",
            Manifest(title="Tamarind Island", latitude=15.2, longitude=-58.4, cover=sea, **place),
            island(),
        ),
        (
            "ochre-basin",
            Manifest(title="Ochre Basin", latitude=27.6, longitude=5.2, arid=True, cover=sand, **place),
            desert(),
        ),
        # The environments fly here. It is level and bare, so that they need know nothing of scenery.
        (
            "proving-ground",
            Manifest(
                title="Proving Ground",
                latitude=36.0,
                longitude=-100.0,
                cell_x_m=250,
                cell_y_m=250,
                cover=BARE,
            ),
            np.zeros((41, 41)),
        ),
    ):
        save_theatre(SHIPPED / "theatres" / name, manifest, np.round(heights_m).astype(np.float32))


if __name__ == "__main__":
    main()
