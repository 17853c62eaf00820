"""Flight's one entry point. The game, the trim solver and batches all call it, and get the same bits."""

import math

from rotorwash.base.kernel import entry, kernel, local_copy
from rotorwash.base.tables import Table
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, axes_of, into, quat, store, vec
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.body import integrate_body
from rotorwash.sim.flight.drivetrain import advance_drivetrain, check_drivetrain, speeding_up
from rotorwash.sim.flight.fuselage import airframe_loads
from rotorwash.sim.flight.gear import LIFT_OFF_TICKS, add_gear_loads
from rotorwash.sim.flight.loads import Flow, Loads, Surroundings, together
from rotorwash.sim.flight.rotor import rotor_loads, shaft_reaction_nm
from rotorwash.sim.flight.strikes import check_strikes, wreck
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import LIFT_OFF, NOT_FINITE, Effects, report
from rotorwash.sim.world.atmosphere import air_at
from rotorwash.sim.world.wind import advance_gusts, wind_at

# Beside a steep slope, the ground can be nearer than the height above it.
_REACH_MARGIN = 3.0


@entry
def fly(
    airframe: Airframe, fleet: Table[Aircraft], scratch: Table[Surroundings], ground: Ground, effects: Effects
) -> None:
    """Advance aircraft of one type by one tick."""
    for index in range(len(fleet)):
        meet_ground_and_gusts(airframe, fleet[index], scratch[index], ground, effects)
    # This loop has no branches and no lookups, so that it vectorises. A test checks that it does.
    fixed = local_copy(airframe)
    for index in range(len(fleet)):
        move(fixed, fleet[index], scratch[index])


@kernel
def meet_ground_and_gusts(
    airframe: Airframe, aircraft: Aircraft, around: Surroundings, ground: Ground, effects: Effects
) -> None:
    aircraft.age_ticks += 1
    store(around.contact_force_n, vec(aircraft.slung.pull_n))
    store(around.contact_moment_nm, vec(aircraft.slung.pull_nm))
    position_m = aircraft.position_m
    if not math.isfinite(position_m.x + position_m.y + position_m.z):
        wreck(aircraft, effects, NOT_FINITE, 0.0, 0.0)
        return
    around.ground_m = height_at(ground, position_m.x, position_m.y)
    advance_gusts(aircraft)
    if aircraft.alive == 0.0:
        return
    check_drivetrain(aircraft, effects)
    aircraft.airborne_ticks += 1
    aircraft.sensed.gear_load_n = 0.0
    if position_m.z - around.ground_m < _REACH_MARGIN * airframe.reach_m:
        add_gear_loads(airframe.gear, aircraft, around, ground, effects)
        if aircraft.alive > 0.0:
            check_strikes(airframe, aircraft, ground, effects)
    if aircraft.airborne_ticks == LIFT_OFF_TICKS and aircraft.alive > 0.0:
        report(effects, aircraft, LIFT_OFF, 0.0, 0.0)


@kernel
def move(airframe: Airframe, aircraft: Aircraft, around: Surroundings) -> None:
    step_s = TICK_S * aircraft.alive
    axes = axes_of(quat(aircraft.attitude))
    height_m = aircraft.position_m.z - around.ground_m
    air = air_at(aircraft.position_m.z, aircraft.weather.warmer_c)
    wind_mps = wind_at(aircraft, height_m)
    flow = Flow(
        into(axes, vec(aircraft.velocity_mps) - wind_mps),
        vec(aircraft.rates_radps),
        vec(aircraft.centre_m),
        air.density,
        air.temperature_k,
        Vec3(axes.right.z, axes.forward.z, axes.up.z),
        height_m,
    )
    store(aircraft.sensed.air_mps, flow.velocity_mps)
    store(aircraft.sensed.wind_mps, wind_mps)
    aircraft.sensed.density = air.density

    first, second = aircraft.first, aircraft.second
    first_inflow_mps, second_inflow_mps = first.inflow_mps, second.inflow_mps
    loads = Loads(vec(around.contact_force_n), vec(around.contact_moment_nm))
    loads = together(loads, rotor_loads(airframe.first, first, aircraft, flow, second_inflow_mps, step_s))
    loads = together(loads, rotor_loads(airframe.second, second, aircraft, flow, first_inflow_mps, step_s))
    lift_n = first.thrust_n + airframe.second.lifts * second.thrust_n
    wake_mps = first_inflow_mps + airframe.first.wash_hovering * second_inflow_mps
    loads = together(
        loads,
        airframe_loads(
            airframe.body, flow, lift_n, wake_mps, aircraft.controls.pedal_right, aircraft.stores_drag_m2
        ),
    )

    gain = speeding_up(airframe.drive, aircraft)
    reaction_nm = shaft_reaction_nm(airframe.first, first, aircraft.rotor_speed, gain)
    reaction_nm += shaft_reaction_nm(airframe.second, second, aircraft.rotor_speed, gain)
    advance_drivetrain(airframe.drive, aircraft, air, step_s)
    aircraft.rotor_angle_rad += airframe.first.speed_radps * aircraft.rotor_speed * step_s
    integrate_body(airframe, aircraft, axes, Loads(loads.force_n, loads.moment_nm + reaction_nm), step_s)
