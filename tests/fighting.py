"""Small battles over made-up ground."""

import numpy as np
from flying import GROUNDS, mission_file

from rotorwash import Fire, SelectTarget, SelectWeapon, SetAutoHover, Simulation
from rotorwash.content.techref.entries import AUTHORITY
from rotorwash.protocol.battle import Gate

# A ridge 60 m high runs east and west, 600 m north of the start.
GROUNDS["ridge"] = lambda x, y: 100.0 + 60.0 * (np.abs(y - 600.0) < 1.0) + 0.0 * x
# The entity that is placed first, when the player flies alone.
FIRST = 1


def unit(kind: str, y_m: float, x_m: float = 0.0, keys: str = 'rules = "hold"') -> str:
    return f'[[units]]\ntype = "{kind}"\nx_m = {x_m}\ny_m = {y_m}\n{keys}\n'


def battle(
    more: str,
    aircraft: str = "ah-64a",
    loadout: str = '"usual"',
    records: str = "",
    top: str = "",
    seed=1,
    **mission,
) -> Simulation:
    """The player hovers at the centre, facing north. `records` are added to the catalogue."""
    mission |= {"more": more, "player": f"fuel = 0.4\nloadout = {loadout}\n{mission.get('player', '')}"}
    path = mission_file(**mission)
    if records:
        path.with_name("records.toml").write_text(f'format = 1\nauthority = "{AUTHORITY}"\n{records}')
        top += '\ncatalogue = "./records.toml"'
    path.write_text(
        f"{top}\n{path.read_text()}".replace('aircraft = "uh-60a"', f'aircraft = "{aircraft}"', 1)
    )
    sim = Simulation.load(path, seed, ai_pilot=False)
    if not mission.get("speed_kt"):
        sim.step(0, [SetAutoHover(True)])
    return sim


def gunnery(sim: Simulation, aircraft: int = 0):
    return sim.frame().battle.gunnery[aircraft]


def contacts(sim: Simulation) -> list[int]:
    return sim.frame().battle.contacts["entity"].tolist()


def wait(sim: Simulation, seconds: float, until=None, commands=()) -> list:
    """Returns the events. `until` is given those so far."""
    events = sim.step(0, commands)
    for _ in range(round(seconds * 10)):
        if until and until(events):
            break
        events += sim.step(12)
    return events


def of(kind: type, events: list) -> list:
    return [each for each in events if isinstance(each, kind)]


def take_aim(sim: Simulation, weapon: str, target: int = FIRST) -> None:
    wait(sim, 60, lambda _: target in contacts(sim))
    wait(
        sim,
        20,
        lambda _: gunnery(sim)["gate"] == Gate.READY and gunnery(sim)["target_in_sight"],
        [SelectTarget(target), SelectWeapon(weapon)],
    )
    assert Gate(gunnery(sim)["gate"]) == Gate.READY


def shoot(sim: Simulation, weapon: str, target: int = FIRST, seconds: float = 30.0) -> list:
    """One pull of the trigger, and all that follows until its rounds are down."""
    take_aim(sim, weapon, target)
    return wait(sim, 0.3, commands=[Fire()]) + wait(
        sim, seconds, lambda _: not len(sim.frame().battle.rounds)
    )


def move(sim: Simulation, column: str, metres: float, aircraft: int = 0) -> None:
    """Shifts a hovering aircraft at once, and the spot that it holds."""
    state = sim._state
    state.aircraft["position_m"][column][aircraft] += metres
    state.pilots["hover"][{"x": "x_m", "y": "y_m", "z": "gear_m"}[column]][aircraft] += metres
