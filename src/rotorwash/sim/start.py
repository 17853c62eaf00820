"""The state at tick 0: on the pad with the rotors turning, or trimmed in flight."""

from rotorwash.base.errors import InputError
from rotorwash.base.tables import Table, new_table
from rotorwash.base.trig import atan2
from rotorwash.base.units import KNOT, TICKS_PER_SECOND
from rotorwash.base.vector import Vec3, attitude_from, store, store_quat, vec
from rotorwash.content.missions.spec import AirStart
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.realism import PRESETS
from rotorwash.sim.control.handover import hand_over, set_realism
from rotorwash.sim.flight.gear import gear_height_m
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.trim import Condition, TrimError, new_aircraft, shortfall, trim
from rotorwash.sim.model import Model
from rotorwash.sim.state.aircraft import GEAR_POINTS, Aircraft
from rotorwash.sim.state.effects import new_effects
from rotorwash.sim.state.mission import MissionState, Progress
from rotorwash.sim.state.pilot import AUTOPILOT, DIRECT, MANUAL, Pilot
from rotorwash.sim.state.state import State
from rotorwash.sim.tick import run_ticks
from rotorwash.sim.world.wind import set_weather

_SETTLING_TICKS = 4 * TICKS_PER_SECOND


def initial_state(model: Model, seed: int, ai_pilot: bool) -> State:
    mission = model.scenario.mission.spec
    profile = model.scenario.profile
    fleet, pilots = new_aircraft(profile.dry_mass_kg, profile.fuel_kg), new_table(Pilot, 1)
    fleet[0].seed, pilots[0].stick.collective = seed, -1.0
    set_realism(model.handling, pilots[0], fleet[0], PRESETS["standard"])
    set_weather(fleet[0].weather, mission.weather, seed)
    if airborne := mission.player.airborne:
        fleet = _in_flight(model, fleet, airborne)
    else:
        _park(model, fleet, pilots)
    store(pilots[0].holds.last_velocity_mps, vec(fleet[0].velocity_mps))
    pilots[0].mode, pilots[0].holds.last_rotor_speed = DIRECT, fleet[0].rotor_speed
    hand_over(model.handling, pilots[0], fleet[0], AUTOPILOT if ai_pilot else MANUAL)
    return State(0, fleet, pilots, MissionState([Progress(Phase.ENROUTE if airborne else Phase.PARKED)]))


def _park(model: Model, fleet: Table[Aircraft], pilots: Table[Pilot]) -> None:
    """Set it on its gear, and let the springs, the rotors and the engines find their rest."""
    aircraft, gear = fleet[0], model.airframe.gear
    rear = GEAR_POINTS - 1
    pitch_rad = atan2(gear.z_m[rear] - gear.z_m[0], gear.y_m[0] - gear.y_m[rear])
    store_quat(
        aircraft.attitude, attitude_from(model.scenario.mission.spec.player.heading_rad, pitch_rad, 0.0)
    )
    store(aircraft.position_m, Vec3(model.plan.start_x_m, model.plan.start_y_m, 0.0))
    aircraft.position_m.z = -gear_height_m(gear, aircraft, model.ground)
    fuel_kg = aircraft.fuel_kg
    hand_over(model.handling, pilots[0], aircraft, MANUAL)
    scratch = new_table(Surroundings, 1)
    run_ticks(
        model.airframes,
        model.handlings,
        fleet,
        pilots,
        scratch,
        model.ground,
        new_effects(0),
        _SETTLING_TICKS,
    )
    aircraft.age_ticks, aircraft.fuel_kg = 0, fuel_kg


def _in_flight(model: Model, loaded: Table[Aircraft], start: AirStart) -> Table[Aircraft]:
    mission, plan = model.scenario.mission, model.plan
    altitude_m = height_at(model.ground, plan.start_x_m, plan.start_y_m) + start.height_m
    condition = Condition(start.airspeed_mps, altitude_m, mission.spec.player.heading_rad, start.height_m)
    try:
        trimmed = trim(model.airframe, loaded, condition)
    except TrimError as error:
        raise InputError(*mission.document.fault(("player", "airborne"), str(error))) from None
    if lack := shortfall(model.airframe, trimmed.aircraft):
        cause = f"the aircraft cannot hold {start.airspeed_mps / KNOT:.0f} kt at {altitude_m:,.0f} m: {lack}"
        raise InputError(*mission.document.fault(("player", "airborne"), cause))
    trimmed.aircraft.position_m.x, trimmed.aircraft.position_m.y = plan.start_x_m, plan.start_y_m
    return trimmed.fleet
