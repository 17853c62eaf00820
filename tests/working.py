"""Missions with people and cargo on flat ground, and the means to watch them."""

import math

from flying import mission_file

from rotorwash import SetAutoHover, Simulation, StartWork
from rotorwash.protocol.events import Refused

HOSPITAL = '[[pads]]\nname = "Clinic"\nx_m = 1500\ny_m = 0\nhospital = true\n'


def table(name: str, /, **keys) -> str:
    def written(value) -> str:
        return str(value).lower() if isinstance(value, bool) else repr(value).replace("'", '"')

    return f"[[{name}]]\n" + "".join(f"{key} = {written(value)}\n" for key, value in keys.items())


def people(name: str = "Patrol", **keys) -> str:
    return table("people", name=name, **({} if "aboard" in keys else {"x_m": 0, "y_m": 0}) | keys)


def cargo(kind: str = "generator", **keys) -> str:
    return table("cargo", type=kind, **{"name": "Load", "x_m": 0, "y_m": 0} | keys)


def objective(kind: str, targets: str, **keys) -> str:
    return table("objectives", kind=kind, targets=targets, **keys)


def site(
    *tables: str, aircraft: str = "uh-60a", ai_pilot: bool = False, seed: int = 1, **mission
) -> Simulation:
    """The player, who is called Lead, is over the centre. Without the AI, auto hover has it."""
    mission = {"height_m": 8.0, "player": 'fuel = 0.4\nloadout = "clean"'} | mission
    mission["player"] += '\ncallsign = "Lead"'
    sim = Simulation.load(mission_file(more="\n".join(tables), **mission), seed, ai_pilot, aircraft)
    if not ai_pilot and mission["height_m"] is not None:
        sim.step(0, [SetAutoHover(True)])
    return sim


def until(sim: Simulation, done, seconds: float = 120.0, commands=(), events: list | None = None) -> list:
    """Steps until `done`, an event's type or a test of the simulation. Returns what happened."""
    events = [] if events is None else events
    for step in range(round(10 * seconds)):
        happened = sim.step(12, () if step else commands)
        events += happened
        if any(isinstance(each, done) for each in happened) if isinstance(done, type) else done(sim):
            return events
    raise AssertionError(f"not within {seconds} s: {[str(each) for each in events[-8:]]} {rig(sim)}")


def rig(sim: Simulation, aircraft: int = 0):
    rigs = sim.frame().work.rigs
    return rigs[aircraft] if rigs else None


def is_idle(sim: Simulation) -> bool:
    return rig(sim).job is None


def load(sim: Simulation, number: int = 0):
    return sim.frame().work.loads[number]


def whereabouts(sim: Simulation) -> list[str]:
    return [each.where for each in sim.frame().work.people]


def refusal(sim: Simulation, command) -> str:
    (refused,) = sim.step(0, [command])
    assert isinstance(refused, Refused)
    return refused.reason


def hang(sim: Simulation, height_m: float = 60.0, settling_s: float = 40.0) -> None:
    """Hooks the load on, and takes it up in auto hover."""
    until(sim, lambda sim: rig(sim).load >= 0, 60.0, [StartWork("lift")])
    hover = sim._state.pilots[0].hover
    height_m += hover.gear_m
    while hover.gear_m < height_m:
        hover.gear_m += 0.1 if load(sim).agl_m else 0.05
        sim.step(12)
    sim.step(round(120 * settling_s))


def swing_deg(sim: Simulation) -> float:
    own, slung = sim.frame().readout(), load(sim)
    return math.degrees(math.atan2(math.hypot(slung.x_m - own.x_m, slung.y_m - own.y_m), own.z_m - slung.z_m))
