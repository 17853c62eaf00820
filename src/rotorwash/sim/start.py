"""The state at tick 0: on the pad with the rotors turning, or trimmed in flight."""

import math

from msgspec.structs import astuple

from rotorwash.base.errors import InputError
from rotorwash.base.tables import Table, as_array, joined, new_table
from rotorwash.base.trig import atan2
from rotorwash.base.units import GRAVITY_MPS2, KNOT, TICKS_PER_SECOND
from rotorwash.base.vector import Vec3, attitude_from, store, store_quat, vec
from rotorwash.content.missions.spec import AirStart
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.realism import PRESETS
from rotorwash.sim.ai.decide import brief_crews, new_crews
from rotorwash.sim.combat.deployment import new_battle
from rotorwash.sim.control.handover import hand_over, set_realism
from rotorwash.sim.external.hook import attach
from rotorwash.sim.external.step import new_external
from rotorwash.sim.feel.gyro import new_gyro
from rotorwash.sim.flight.gear import gear_height_m
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.trim import Condition, TrimError, new_aircraft, shortfall, trim
from rotorwash.sim.mission.director import new_mission
from rotorwash.sim.model import Model
from rotorwash.sim.state.aircraft import GEAR_POINTS, Aircraft
from rotorwash.sim.state.effects import new_effects
from rotorwash.sim.state.external import Load
from rotorwash.sim.state.feel import Gyro
from rotorwash.sim.state.pilot import AUTOPILOT, DIRECT, MANUAL, Pilot
from rotorwash.sim.state.state import State
from rotorwash.sim.state.traffic import TrafficState
from rotorwash.sim.tick import run_ticks
from rotorwash.sim.upset import Upset, disturb, hang_beneath
from rotorwash.sim.world.wind import set_weather
from rotorwash.sim.world.world import World, new_wear

_SETTLING_TICKS = 4 * TICKS_PER_SECOND


def initial_state(model: Model, seed: int, ai_pilot: bool) -> State:
    world = World(model.scenery, new_wear(model.scenario))
    started = [_start(model, world, index, seed, ai_pilot) for index in range(len(model.cast.flyers))]
    fleet, pilots = (joined(tables) for tables in zip(*started, strict=True))
    state = State(
        0,
        fleet,
        pilots,
        new_mission(model),
        new_crews(model),
        new_wear(model.scenario),
        new_battle(model, fleet),
        new_external(model),
        model.airport.new_state() if model.airport else TrafficState(),
        new_gyro(model.tuning[0]),
    )
    _disturb_and_hang(model, state)
    brief_crews(model, state)
    return state


def _start(
    model: Model, world: World, index: int, seed: int, ai_pilot: bool
) -> tuple[Table[Aircraft], Table[Pilot]]:
    flyer, handling = model.cast.flyers[index], model.handlings[index]
    riders_kg = math.fsum(
        each.mass_kg for each in model.cast.people if each.aboard == index and not each.is_crew
    )
    fleet = new_aircraft(flyer.profile.dry_mass_kg + riders_kg, flyer.profile.fuel_kg)
    pilots = new_table(Pilot, 1)
    pilots[0].gate_m = model.scenario.mission.spec.hover_gate_m
    fleet[0].seed, fleet[0].entity, pilots[0].stick.collective = seed, index, -1.0
    set_realism(handling, pilots[0], fleet[0], PRESETS["standard"])
    set_weather(fleet[0].weather, model.scenario.mission.spec.weather, seed)
    if flyer.airborne:
        # It is trimmed as if a hanging load were aboard.
        hung_kg = math.fsum(each.mass_kg for each in model.cast.cargo if each.is_hooked and index == PLAYER)
        dry_kg, fleet[0].dry_mass_kg = fleet[0].dry_mass_kg, fleet[0].dry_mass_kg + hung_kg
        fleet = _in_flight(model, index, fleet, flyer.airborne)
        fleet[0].dry_mass_kg = dry_kg
    else:
        _park(model, world, index, fleet, pilots)
    store(pilots[0].holds.last_velocity_mps, vec(fleet[0].velocity_mps))
    pilots[0].mode, pilots[0].holds.last_rotor_speed = DIRECT, fleet[0].rotor_speed
    hand_over(handling, pilots[0], fleet[0], AUTOPILOT if ai_pilot or index != PLAYER else MANUAL)
    return fleet, pilots


def _disturb_and_hang(model: Model, state: State) -> None:
    aircraft, mission = state.aircraft[PLAYER], model.scenario.mission
    if asked := mission.spec.player.upset:
        upset = new_table(Upset, 1)
        as_array(upset)[0] = astuple(asked)
        disturb(aircraft, state.pilots[PLAYER], upset[0])
        is_too_light = aircraft.dry_mass_kg < 0.25 * model.scenario.aircraft.mass.empty_kg
        if is_too_light or gear_height_m(model.airframes[PLAYER].gear, aircraft, model.ground) < 0.0:
            cause = "leaves it almost no mass" if is_too_light else "puts it into the ground"
            raise InputError(*mission.document.fault(("player", "upset"), f"this {cause}"))
    for number, cargo in enumerate(model.cast.cargo):
        if cargo.is_hooked:
            attach(model, state, PLAYER, number)
            hooks, slings = model.rigging
            hang_beneath(slings[number], hooks[PLAYER], state.external.loads[number], aircraft)
            state.pilots[PLAYER].holds.carried_n = aircraft.slung.weight_n = cargo.mass_kg * GRAVITY_MPS2


def _park(model: Model, world: World, index: int, fleet: Table[Aircraft], pilots: Table[Pilot]) -> None:
    """Set it on its gear, and let the springs, the rotors and the engines find their rest."""
    aircraft, gear, flyer = fleet[0], model.airframes[index].gear, model.cast.flyers[index]
    rear = GEAR_POINTS - 1
    pitch_rad = atan2(gear.z_m[rear] - gear.z_m[0], gear.y_m[0] - gear.y_m[rear])
    store_quat(aircraft.attitude, attitude_from(flyer.heading_rad, pitch_rad, 0.0))
    store(aircraft.position_m, Vec3(flyer.x_m, flyer.y_m, 0.0))
    aircraft.position_m.z = -gear_height_m(gear, aircraft, model.ground)
    fuel_kg = aircraft.fuel_kg
    hand_over(model.handlings[index], pilots[0], aircraft, MANUAL)
    scratch = new_table(Surroundings, 1)
    run_ticks(
        model.airframes[index : index + 1],
        model.handlings[index : index + 1],
        fleet,
        pilots,
        model.rigging,
        new_table(Load, 0),
        model.tuning,
        new_table(Gyro, 0),
        scratch,
        world,
        new_effects(0),
        _SETTLING_TICKS,
    )
    aircraft.age_ticks, aircraft.fuel_kg = 0, fuel_kg


def _in_flight(model: Model, index: int, loaded: Table[Aircraft], start: AirStart) -> Table[Aircraft]:
    mission, flyer = model.scenario.mission, model.cast.flyers[index]
    path = (*flyer.written_at, "airborne")
    altitude_m = height_at(model.ground, flyer.x_m, flyer.y_m) + start.height_m
    condition = Condition(start.airspeed_mps, altitude_m, flyer.heading_rad, start.height_m)
    try:
        trimmed = trim(model.airframes[index], loaded, condition)
    except TrimError as error:
        raise InputError(*mission.document.fault(path, str(error))) from None
    if lack := shortfall(model.airframes[index], trimmed.aircraft):
        cause = f"the aircraft cannot hold {start.airspeed_mps / KNOT:.0f} kt at {altitude_m:,.0f} m: {lack}"
        raise InputError(*mission.document.fault(path, cause))
    trimmed.aircraft.position_m.x, trimmed.aircraft.position_m.y = flyer.x_m, flyer.y_m
    return trimmed.fleet
