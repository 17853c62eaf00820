"""A seeded sortie of a mixed flight of five under random orders, and a count of all that went wrong."""

import random
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

import numpy as np
from flying import FLEET

from rotorwash import Simulation
from rotorwash.protocol.events import Crashed, Failed
from rotorwash.protocol.orders import Formation, Order, Radio

# Valley Field and Hollow Camp, either side of the mountain.
PADS = ((3700.0, 1700.0), (-6900.0, 1990.0))
TASKS = (
    "go_to",
    "go_to",
    "follow_route",
    "hold",
    "scout",
    "land",
    "land",
    "regroup",
    "formation",
    "return_to_base",
)
# With these aboard, they cannot hover out of ground effect.
OVERLOADS_KG = {"ah-64a": 3400, "oh-6a": 300}
ORDERS_UNTIL_S, LONGEST_S = 600, 1800


@dataclass
class Sortie:
    sim: Simulation
    rows: list = field(default_factory=list)
    gaps_m: list[float] = field(default_factory=list)
    radio: list[Radio] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


def least_gap_m(aircraft: np.ndarray) -> float:
    """Between any two that are in the air."""
    flying = aircraft[(aircraft["on_ground"] == 0) & (aircraft["alive"] == 1)]
    places = np.column_stack([flying[each] for each in ("x_m", "y_m", "z_m")])
    gaps_m = np.linalg.norm(places[:, None] - places, axis=2)[np.triu_indices(len(places), 1)]
    return float(gaps_m.min(initial=np.inf))


def mission_text(dice: random.Random, overloaded: float) -> str:
    home, away = dice.sample(PADS, 2)
    wingmen = "".join(_wingman(dice, group, dice.random() < overloaded) for group in "AABB")
    waypoints = "".join(
        f"[[route.waypoints]]\nx_m = {x}\ny_m = {y}\n" for x, y in (_place(dice) for _ in range(3))
    )
    return (
        f'format = 1\ntitle = "Sortie"\ntheatre = "cumberland"\ntime_limit_min = 60\n'
        f"[weather]\nwind_from_deg = {dice.randrange(360)}\nwind_kt = {dice.randrange(22)}\n"
        f"gust_kt = {dice.randrange(8)}\n"
        f'[[pads]]\nname = "Home"\nkind = "base"\nx_m = {home[0]}\ny_m = {home[1]}\n'
        f'[[pads]]\nname = "Away"\nx_m = {away[0]}\ny_m = {away[1]}\n'
        f'[player]\naircraft = "{dice.choice(FLEET)}"\npad = "Home"\n'
        f"heading_deg = {dice.randrange(360)}\nfuel = 0.6\n"
        f'{wingmen}[route]\nland_at = "Away"\nspeed_kt = {dice.randrange(70, 120)}\n'
        f"height_m = {dice.randrange(15, 70)}\n"
        f"{waypoints}"
    )


def fly_sortie(seed: int, orders_until_s: float = ORDERS_UNTIL_S, overloaded: float = 0.0) -> Sortie:
    """Orders go only to those who have answered for their last, so that every one must end by itself."""
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "sortie.toml").write_text(mission_text(dice, overloaded))
        sortie = Sortie(sim := Simulation.load(path, seed))
    owing: set[int] = set()
    while (seconds := sim.tick / 120) < LONGEST_S:
        is_due = seconds < orders_until_s and dice.random() < 0.015
        for event in sim.step(60, _random_order(dice, owing) if is_due else []):
            _note(sortie, event, owing)
        sortie.rows.append(aircraft := sim.frame().aircraft)
        sortie.gaps_m.append(least_gap_m(aircraft))
        if seconds > orders_until_s and not owing and sim.outcome != "unfinished":
            break
    sortie.counts.update(seconds=round(seconds), hung=len(owing), finished=int(sim.outcome == "success"))
    sortie.faults += [f"number {each + 1} never answered for its order" for each in sorted(owing)]
    if min(sortie.gaps_m) < 48:
        sortie.faults.append(
            f"two were {min(sortie.gaps_m):.0f} m apart at {np.argmin(sortie.gaps_m) / 2:.0f} s"
        )
    return sortie


def _wingman(dice: random.Random, group: str, is_overloaded: bool) -> str:
    aircraft, loadout = dice.choice(FLEET), dice.choice(["usual", "clean"])
    fuel, payload_kg = dice.choice([0.15, 0.4, 0.6, 0.75]), 0.0
    if is_overloaded:
        aircraft, loadout, fuel = dice.choice(list(OVERLOADS_KG)), "clean", 0.75
        payload_kg = round(OVERLOADS_KG[aircraft] * dice.uniform(0.7, 1.0))
    return (
        f'[[wingmen]]\naircraft = "{aircraft}"\ngroup = "{group}"\nloadout = "{loadout}"\n'
        f"fuel = {fuel}\npayload_kg = {payload_kg}\n"
    )


def _place(dice: random.Random) -> tuple[float, float]:
    return float(dice.randrange(-6000, 4000)), float(dice.randrange(-2500, 4500))


def _random_order(dice: random.Random, owing: set[int]) -> list[Order]:
    to, members = dice.choice(
        [("flight", {1, 2, 3, 4}), ("A", {1, 2}), ("B", {3, 4}), *((str(n + 1), {n}) for n in range(1, 5))]
    )
    task = dice.choice(TASKS)
    points = tuple(
        _place(dice) for _ in range({"go_to": 1, "scout": 1, "land": 1, "follow_route": 3}.get(task, 0))
    )
    is_busy = owing if task == "regroup" else owing & members
    return [] if is_busy else [Order(task, to, points, dice.choice(get_args(Formation)))]


def _note(sortie: Sortie, event: object, owing: set[int]) -> None:
    fault = ""
    match event:
        case Radio():
            sortie.radio.append(event)
            sortie.counts[event.kind] += 1
            if event.kind == "acknowledged":
                owing.add(event.speaker)
            elif event.kind in ("done", "stuck"):
                owing.remove(event.speaker)
            fault = str(event) if event.kind == "stuck" and "fuel" not in event.text else ""
        case Crashed():
            sortie.counts["collisions" if "mid" in event.cause else "terrain strikes"] += 1
            fault = f"number {event.aircraft + 1}: {event}"
        case Failed():
            sortie.counts["dry tanks" if event.part == "fuel" else "failures"] += 1
            fault = f"number {event.aircraft + 1}: {event}"
    if fault:
        sortie.faults.append(f"at {event.time_s:.0f} s, {fault}")
