"""Flights over made-up ground, and the means to watch them."""

import math
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from rotorwash import Key, Press, Release, Simulation
from rotorwash.base.units import KNOT
from rotorwash.content.theatres.cover import BARE
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest

FLEET = ("uh-60a", "ah-1s", "ah-64a", "oh-6a", "ch-47d", "ka-32", "k-max")
TAIL_ROTOR_TYPES = FLEET[:4]

# Heights from metres east and north, on a map 20 km square. Nothing stands on them.
GROUNDS: dict[str, Callable] = {
    "flat": lambda x, y: 100.0 + 0.0 * x,
    "plateau": lambda x, y: 3000.0 + 0.0 * x,
    "slope-8": lambda x, y: 1500.0 + x * math.tan(math.radians(8.0)),
    "slope-35": lambda x, y: 1500.0 + np.clip(x, -2000.0, 2000.0) * math.tan(math.radians(35.0)),
    "wall": lambda x, y: 100.0 + 500.0 * np.clip((y - 2500.0) / 400.0, 0.0, 1.0) + 0.0 * x,
}

_FOLDER = tempfile.TemporaryDirectory(prefix="rotorwash-tests-")


@cache
def _theatre(ground: str) -> Path:
    folder = Path(_FOLDER.name) / ground
    across = np.linspace(-10_000.0, 10_000.0, 101)
    heights = GROUNDS[ground](*np.meshgrid(across, across)).astype(np.float32)
    manifest = Manifest(title=ground, latitude=0, longitude=0, cell_x_m=200, cell_y_m=200, cover=BARE)
    save_theatre(folder, manifest, heights)
    return folder


def mission_file(
    ground: str = "flat",
    height_m: float | None = 100.0,
    speed_kt: float = 0.0,
    heading_deg: float = 0.0,
    weather: str = "",
    player: str = "",
    route: str = "",
    waypoints: Iterable[tuple[float, float]] = (),
    pad: tuple[float, float] = (0.0, 6000.0),
    more: str = "",
) -> Path:
    """It starts at the centre: in the air, or on a pad if there is no height. `more` ends the file."""
    airborne = f"airborne = {{ x_m = 0, y_m = 0, height_m = {height_m}, airspeed_kt = {speed_kt} }}"
    start = 'pad = "Home"' if height_m is None else airborne
    home = '[[pads]]\nname = "Home"\nx_m = 0\ny_m = 0' if height_m is None else ""
    points = "".join(f'[[route.waypoints]]\nname = "Turn"\nx_m = {x}\ny_m = {y}\n' for x, y in waypoints)
    path = Path(_FOLDER.name) / "trial.toml"
    path.write_text(
        f'format = 1\ntitle = "Trial"\ntheatre = "./{_theatre(ground).name}"\ntime_limit_min = 300\n'
        f'[weather]\n{weather}\n{home}\n[[pads]]\nname = "Away"\nx_m = {pad[0]}\ny_m = {pad[1]}\n'
        f'[player]\naircraft = "uh-60a"\n{start}\nheading_deg = {heading_deg}\n{player}\n'
        f'[route]\nland_at = "Away"\n{route}\n{points}\n{more}'
    )
    return path


def start(aircraft: str = "uh-60a", *, ai_pilot: bool = False, seed: int = 1, **mission) -> Simulation:
    return Simulation.load(mission_file(**mission), seed, ai_pilot, aircraft)


def now(sim: Simulation):
    return sim.frame().readout()


def watch(
    sim: Simulation, seconds: float, commands=(), until: Callable | None = None, events=None
) -> np.ndarray:
    """The player's readouts, ten a second."""
    rows = []
    for step in range(round(seconds * 10)):
        happened = sim.step(12, () if step else commands)
        if events is not None:
            events += happened
        rows.append(sim.frame().aircraft[0])
        if until and until(sim):
            break
    return np.array(rows)


def is_over(sim: Simulation) -> bool:
    return sim.outcome != "unfinished"


def hold(sim: Simulation, key: Key, seconds: float) -> None:
    sim.step(round(seconds * 120), [Press(key)])
    sim.step(0, [Release(key)])


def taps(key: Key, count: int = 1) -> list:
    return [Press(key), Release(key)] * count


def set_state(sim: Simulation, column: str, change: Callable[[float], float]) -> None:
    """Alter the aircraft in a way that no command can."""
    stored = msgspec.msgpack.decode(sim.dump_state())
    values = stored["state"]["aircraft"][column]
    values[0] = change(values[0])
    sim.load_state(msgspec.msgpack.encode(stored))


def knots(mps):
    return mps / KNOT
