"""What the steering knows of each aircraft at one decision, and the path that it foresees for it."""

import math
from typing import Annotated

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp, ramp, within
from rotorwash.base.tables import Several
from rotorwash.base.trig import hypot
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import axes_of, quat
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.control.handling import Handling, spare_climb_mps, top_speed_mps
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.drivetrain import fuel_flow_kgps
from rotorwash.sim.flight.gear import LIFT_OFF_TICKS, gear_height_m
from rotorwash.sim.flight.performance import hover_inflow_mps, power_limit_w, weight_n
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.helms import Helm
from rotorwash.sim.world.atmosphere import SEA_LEVEL_DENSITY, Air

# The steps of a path lengthen, and together look 25 s ahead.
STEPS = 12
_FIRST_STEP_S, _LONGER_STEP_S = 1.0, 0.2
FASTEST_CLIMB_MPS = 10.0
# The airspeed that an aircraft keeps when it cannot hover.
WEAK_SLOWEST_MPS = 24.0
_WEAK_BELOW_MPS, _STRONG_ABOVE_MPS = 0.8, 1.1
# A vortex ring begins at a sink of about a third of the rotor's inflow.
_SAFE_SINK_SHARE, _FAST_DESCENT_MPS = 0.24, 6.5
_LOW_SINK_MPS, _SINK_PER_S = 0.8, 0.115
# A little less than the holds can do.
_SPEEDING_MPS2, _BRAKING_MPS2, _SLIDING_MPS2, _TURNING_MPS2 = 1.5, 1.8, 1.7, 3.8
_STOPPING_MPS2 = 1.0
_TURNS_FROM_MPS = 15.0
_CRUISING_SHARE = 0.8
_TAKING_UP_M, _NEARLY_DOWN_M = 0.5, 0.01


class Situation:
    """Scratch."""

    is_alive: int
    on_ground: int
    is_steered: int
    is_weak: int
    x_m: float
    y_m: float
    gear_m: float
    """Above sea level."""
    agl_m: float
    slack_m: float
    """How far it has to rise before its load is clear of the ground."""
    over_skyline_m: float
    east_mps: float
    north_mps: float
    climb_mps: float
    speed_mps: float
    airspeed_mps: float
    nose_east: float
    nose_north: float
    wind_east_mps: float
    wind_north_mps: float
    size_m: float
    bulk_m: float
    """What an aeroplane adds to the distances that are kept from it."""
    # What it can do.
    spare_mps: float
    hover_spare_mps: float
    slow_spare_mps: float
    top_speed_mps: float
    descent_mps: float
    speeding_mps2: float
    turning_mps2: float
    # Where it will be at the end of each step, and how high it could be by then.
    path_x_m: Annotated[Several[float], STEPS]
    path_y_m: Annotated[Several[float], STEPS]
    ceiling_m: Annotated[Several[float], STEPS]
    stray_m: float
    """The path goes no further than this."""


@kernel
def step_s(step: int) -> float:
    return _FIRST_STEP_S + _LONGER_STEP_S * step


@kernel
def sense(
    own: Situation,
    airframe: Airframe,
    handling: Handling,
    aircraft: Aircraft,
    helm: Helm,
    ground: Ground,
    skyline: Ground,
) -> None:
    own.is_alive, own.on_ground = aircraft.alive > 0.0, aircraft.airborne_ticks < LIFT_OFF_TICKS
    own.x_m, own.y_m, own.size_m = aircraft.position_m.x, aircraft.position_m.y, airframe.reach_m
    # The underside of a load stands for the gear. It never quite counts as down, as the aircraft still flies.
    slung, own.agl_m = aircraft.slung, at_least(gear_height_m(airframe.gear, aircraft, ground), 0.0)
    own.slack_m = at_least(slung.hang_m + _TAKING_UP_M - own.agl_m, 0.0) * (slung.mass_kg > 0.0)
    own.agl_m = at_least(own.agl_m - slung.hang_m, at_most(own.agl_m, _NEARLY_DOWN_M))
    own.gear_m = height_at(ground, own.x_m, own.y_m) + own.agl_m
    own.over_skyline_m = own.gear_m - height_at(skyline, own.x_m, own.y_m)
    velocity = aircraft.velocity_mps
    own.east_mps, own.north_mps, own.climb_mps = velocity.x, velocity.y, velocity.z
    own.speed_mps = hypot(velocity.x, velocity.y)
    own.airspeed_mps = hypot(aircraft.sensed.air_mps.x, aircraft.sensed.air_mps.y)
    nose = axes_of(quat(aircraft.attitude)).forward
    level = 1.0 / at_least(hypot(nose.x, nose.y), 1e-6)
    own.nose_east, own.nose_north = nose.x * level, nose.y * level
    own.wind_east_mps = aircraft.weather.wind_east_mps * aircraft.switches.wind
    own.wind_north_mps = aircraft.weather.wind_north_mps * aircraft.switches.wind

    own.spare_mps = spare_climb_mps(airframe, handling, aircraft, own.airspeed_mps)
    own.hover_spare_mps = spare_climb_mps(airframe, handling, aircraft, 0.0)
    own.slow_spare_mps = spare_climb_mps(airframe, handling, aircraft, WEAK_SLOWEST_MPS)
    own.top_speed_mps = top_speed_mps(airframe, handling, aircraft)
    own.is_weak = own.hover_spare_mps < (_STRONG_ABOVE_MPS if helm.is_weak else _WEAK_BELOW_MPS)
    if slung.mass_kg > 0.0:
        # It has checked that it can hover with the load, and could not land at a run with it.
        own.top_speed_mps, own.is_weak = at_most(own.top_speed_mps, slung.fastest_mps), 0
    helm.is_weak = own.is_weak
    # Near enough, the pressure goes with the density.
    air = Air(aircraft.sensed.density, aircraft.sensed.density / SEA_LEVEL_DENSITY, 0.0)
    cruise_w = _CRUISING_SHARE * power_limit_w(airframe, aircraft)
    flow_kgps = fuel_flow_kgps(airframe.drive, aircraft.engines_running, cruise_w, air) + aircraft.leak_kgps
    helm.endurance_s = aircraft.fuel_kg / at_least(flow_kgps, 1e-6)
    sink_mps = _SAFE_SINK_SHARE * hover_inflow_mps(airframe, weight_n(aircraft), aircraft.sensed.density)
    sink_mps = blend(sink_mps, _FAST_DESCENT_MPS, ramp(own.airspeed_mps, 10.0, 25.0))
    own.descent_mps = at_most(sink_mps, _LOW_SINK_MPS + _SINK_PER_S * own.agl_m)
    gaining_mps2 = GRAVITY_MPS2 * own.spare_mps / at_least(own.airspeed_mps, 10.0)
    own.speeding_mps2 = clamp(gaining_mps2, 0.7, _SPEEDING_MPS2)
    own.turning_mps2 = _TURNING_MPS2


@kernel
def foresee(own: Situation, east_mps: float, north_mps: float, reach_m: float) -> None:
    """The path that the holds would fly if they were asked for this velocity, and to stop after `reach_m`."""
    asked_mps = hypot(east_mps, north_mps)
    way_x, way_y = east_mps / at_least(asked_mps, 1e-9), north_mps / at_least(asked_mps, 1e-9)
    x_m, y_m, ceiling_m, left_m = own.x_m, own.y_m, own.gear_m, reach_m
    vx, vy, speed_mps = own.east_mps, own.north_mps, own.speed_mps
    own.stray_m = 0.0
    for step in range(STEPS):
        span_s = step_s(step)
        # The attitude and the lever take most of the first second to answer.
        acting_s = 0.3 if step == 0 else span_s
        wanted_mps = at_most(asked_mps, math.sqrt(2.0 * _STOPPING_MPS2 * at_least(left_m, 0.0)))
        if speed_mps < _TURNS_FROM_MPS:
            lack_x, lack_y = way_x * wanted_mps - vx, way_y * wanted_mps - vy
            most_mps = acting_s * (own.speeding_mps2 if own.is_weak else _SLIDING_MPS2)
            share = most_mps / at_least(hypot(lack_x, lack_y), most_mps)
            next_x, next_y = vx + lack_x * share, vy + lack_y * share
        else:
            along_x, along_y = vx / speed_mps, vy / speed_mps
            off = way_x * along_y - way_y * along_x
            if way_x * along_x + way_y * along_y < 0.0:
                off = math.copysign(1.5, off)
            turn = within(off * at_most(0.35 * acting_s, 1.0), own.turning_mps2 * acting_s / speed_mps)
            gain_mps = clamp(wanted_mps - speed_mps, -_BRAKING_MPS2 * acting_s, own.speeding_mps2 * acting_s)
            pace_mps = (speed_mps + gain_mps) / math.sqrt(1.0 + turn * turn)
            next_x, next_y = (along_x + along_y * turn) * pace_mps, (along_y - along_x * turn) * pace_mps
        moved_x, moved_y = 0.5 * (vx + next_x) * span_s, 0.5 * (vy + next_y) * span_s
        x_m, y_m, left_m = x_m + moved_x, y_m + moved_y, left_m - (moved_x * way_x + moved_y * way_y)
        own.stray_m += span_s * at_least(speed_mps, hypot(next_x, next_y))
        vx, vy, speed_mps = next_x, next_y, hypot(next_x, next_y)

        airspeed_mps = hypot(vx - own.wind_east_mps, vy - own.wind_north_mps)
        spare_mps = blend(own.hover_spare_mps, own.slow_spare_mps, ramp(airspeed_mps, 6.0, WEAK_SLOWEST_MPS))
        rising_mps = clamp(0.75 * spare_mps, 0.0, FASTEST_CLIMB_MPS)
        ceiling_m += span_s * blend(own.climb_mps, rising_mps, at_most(0.4 * step, 1.0))
        own.path_x_m[step], own.path_y_m[step], own.ceiling_m[step] = x_m, y_m, ceiling_m
