"""A generated sortie, led by the AI while orders are given as a player gives them, and its faults."""

import random
from dataclasses import dataclass
from itertools import combinations
from typing import get_args

import numpy as np
from sorties import Sortie, _note

from rotorwash import Simulation
from rotorwash.base.tables import as_array
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.generate.sortie import generate
from rotorwash.protocol.combat import Casualty, ComponentDamaged, Destroyed, Fired, Spotted
from rotorwash.protocol.events import Crashed, Failed
from rotorwash.protocol.orders import Formation, Order, Radio
from rotorwash.protocol.work import LoadDamaged, LoadHooked
from rotorwash.sim.combat import status

TASKS = ("go_to", "scout", "hold", "attack", "formation")
ORDERS = 3
ANSWER_S = 300
"""An order that is still unanswered this long after the mission's end has hung."""
HARD_M = 48.0


@dataclass
class Report:
    seed: int
    kind: str
    text: str
    outcome: str
    seconds: float
    action_s: float
    """When the flight first saw an enemy, fired or was fired on. It is infinite if it never did."""
    least_gap_m: float
    counts: dict[str, int]
    faults: list[str]


class Player:
    """Gives a few orders, one at a time, and calls the wingmen back after each."""

    def __init__(self, sim: Simulation, owing: set[int]) -> None:
        self._sim, self._owing, self._dice = sim, owing, random.Random(sim.seed)
        self._tasks = [each for task in self._dice.sample(TASKS, ORDERS) for each in (task, "regroup")]
        self._wait_s = self._dice.randint(35, 80)

    def orders(self) -> list[Order]:
        """To be asked once a second."""
        sim, dice = self._sim, self._dice
        self._wait_s -= not self._owing - {0}
        if self._wait_s > 0 or not self._tasks or sim.outcome != "unfinished":
            return []
        if self._tasks[0] == "attack" and status.target_of(sim._state, 0) < 0:
            # With nothing to point at for a minute and a half, it is left out.
            del self._tasks[: 2 * (self._wait_s < -90)]
            return []
        task = self._tasks.pop(0)
        self._wait_s = dice.randint(20, 50) if task == "regroup" else dice.randint(5, 20)
        wingmen = sim.scenario.cast.flight[1:]
        to = dice.choice([str(dice.choice(wingmen) + 1), sim.scenario.cast.flyers[wingmen[-1]].group])
        points = (self._place(),) if task in ("go_to", "scout") else ()
        to = "flight" if task in ("regroup", "formation") else to
        return [Order(task, to, points, dice.choice(get_args(Formation)))]

    def _place(self) -> tuple[float, float]:
        """Somewhere within a kilometre or so of the leader."""
        here = status.position_of(self._sim._state, 0)[:2]
        halves_m = np.array(self._sim.scenario.theatre.half_size_m)
        aside_m = [self._dice.uniform(-1200.0, 1200.0) for _ in here]
        return tuple(np.clip(np.add(here, aside_m), -halves_m, halves_m).tolist())


def fly_generated(
    seed: int, kind: str, theatre: str = "cumberland", difficulty: str = "standard", orders: bool = True
) -> Report:
    made = generate(kind, theatre, seed, difficulty)
    sortie = Sortie(sim := Simulation(made.scenario, seed))
    cast, owing, damaged = made.scenario.cast, set[int](), set[int]()
    player, flight = Player(sim, owing), set(cast.flight)
    fleet, samples = as_array(sim._state.aircraft), []
    action_s = ended_s = np.inf
    carriers: dict[int, int] = {}
    while (seconds := sim.tick / TICKS_PER_SECOND) < ended_s + ANSWER_S * bool(owing):
        is_due = orders and sim.tick % TICKS_PER_SECOND == 0
        for event in sim.step(TICKS_PER_DECISION, player.orders() if is_due else ()):
            match event:
                case Spotted() if event.aircraft in flight:
                    action_s = min(action_s, seconds)
                case Fired() if {event.entity, event.target} & flight:
                    action_s = min(action_s, seconds)
                case ComponentDamaged():
                    damaged.add(event.aircraft)
                case Casualty() | Destroyed():
                    damaged.add(event.entity)
                case LoadHooked():
                    carriers[event.load] = event.aircraft
                case LoadDamaged() if carriers.get(event.load) not in damaged:
                    sortie.counts["loads damaged"] += 1
                    sortie.faults.append(f"at {seconds:.0f} s, {event}")
                case Crashed() if event.cause == "shot_down":
                    damaged.add(event.aircraft)
                case Crashed() | Failed() if event.aircraft not in damaged or "Collided" in str(event):
                    _note(sortie, event, owing)
                case Radio() if event.speaker in flight and status.is_alive(sim._state, event.speaker):
                    _note(sortie, event, owing)
        samples.append(fleet[: len(flight)].tobytes())
        for lost in [each for each in owing if not status.is_alive(sim._state, each)]:
            owing.remove(lost)
            sortie.counts["lost under orders"] += 1
        if sim.outcome != "unfinished":
            ended_s = min(ended_s, seconds)
    gaps_m = _gaps_m(np.frombuffer(b"".join(samples), fleet.dtype).reshape(len(samples), -1))
    sortie.counts.update(hung=len(owing), lost=sum(not status.is_alive(sim._state, each) for each in flight))
    sortie.faults += [f"number {each + 1} never answered for its order" for each in sorted(owing)]
    if gaps_m.min() < HARD_M:
        at_s = gaps_m.argmin() * TICKS_PER_DECISION / TICKS_PER_SECOND
        sortie.faults.append(f"at {at_s:.0f} s, two were {gaps_m.min():.0f} m apart")
    if sim.outcome != "success":
        frame = sim.frame()
        unmet = [f"{o.title}: {o.detail}" for o in frame.objectives if o.primary and o.standing != "met"]
        sortie.faults.append(f"at {ended_s:.0f} s, lost: {frame.reason} ({'; '.join(unmet)})")
    figures = ended_s, action_s, float(gaps_m.min())
    return Report(seed, made.kind, made.text, sim.outcome, *figures, dict(sortie.counts), sortie.faults)


def _gaps_m(states: np.ndarray) -> np.ndarray:
    """For each sample, between the nearest two that are in the air."""
    places_m = np.stack([states["position_m"][axis] for axis in "xyz"], axis=-1)
    places_m[(states["alive"] == 0) | (states["airborne_ticks"] == 0)] = np.nan
    pairs = combinations(range(states.shape[1]), 2)
    gaps_m = np.array([np.linalg.norm(places_m[:, a] - places_m[:, b], axis=1) for a, b in pairs])
    return np.nan_to_num(gaps_m, nan=np.inf, posinf=np.inf).min(axis=0)
