"""Made-up scenery, and the means to look through it and shoot at it."""

from flying import mission_file

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.content.techref.arms import WarheadSpec
from rotorwash.sim.world.damage import Charge, damage_scenery
from rotorwash.sim.world.trace import Obstacle, trace
from rotorwash.sim.world.world import World, new_wear

PLAIN_M = 100.0


def structure(kind: str, x_m: float = 0.0, y_m: float = 0.0, more: str = "") -> str:
    return f'[[structures]]\ntype = "{kind}"\nx_m = {x_m}\ny_m = {y_m}\n{more}\n'


def patch(kind: str, x_m: float, y_m: float, radius_m: float) -> str:
    return f"[[scenery.{kind}]]\nx_m = {x_m}\ny_m = {y_m}\nradius_m = {radius_m}\n"


def over_plain(x_m: float, y_m: float, height_m: float) -> Vec3:
    return Vec3(float(x_m), float(y_m), PLAIN_M + height_m)


def world_of(scenario: Scenario) -> World:
    return World(scenario.scenery, new_wear(scenario))


def landscape(*tables: str, ground: str = "flat") -> tuple[Scenario, World]:
    scenario = load_scenario(str(mission_file(ground, more="".join(tables))))
    return scenario, world_of(scenario)


def charge_of(scenario: Scenario, warhead: str) -> Charge:
    spec = scenario.catalogue.record(warhead).spec(WarheadSpec)
    spreads = [(each.damage, each.radius_m) if each else (0.0, 0.0) for each in (spec.blast, spec.fragments)]
    return Charge(*map(float, (spec.damage, spec.incendiary, *spreads[0], *spreads[1])))


def shoot(world: World, start: Vec3, end: Vec3, charge: Charge, inside: bool = False) -> Obstacle:
    """The charge goes off at the first thing on the line, or at its end."""
    met = trace(world, start, end, -1)
    damage_scenery(world, start + (end - start) * met.share, charge, met.structure, inside, 7)
    return met
