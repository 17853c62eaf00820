"""Works out every figure of a `Readout`."""

from rotorwash.base.kernel import entry, kernel, put
from rotorwash.base.scalar import at_least
from rotorwash.base.tables import Table
from rotorwash.base.trig import bearing, cos, hypot, sin
from rotorwash.base.vector import axes_of, heading_of, length, out_of, pitch_of, quat, roll_of, turned, vec
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Readout
from rotorwash.sim.control.handling import (
    Handling,
    hover_collective,
    level_roll_rad,
    spare_climb_mps,
    top_speed_mps,
)
from rotorwash.sim.control.handover import realism_of
from rotorwash.sim.control.hover_gate import hover_unmet
from rotorwash.sim.control.manual import asked_attitude
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.body import gross_mass_kg
from rotorwash.sim.flight.gear import LIFT_OFF_TICKS, gear_height_m
from rotorwash.sim.instruments.cautions import advisories, cautions, clearing_climb_mps
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import AUTO_HOVER, AUTOPILOT, MANUAL, Pilot

_CLEARING_S = 25.0


class Query:
    """Which aircraft to read, and what the mission knows of it."""

    aircraft: int
    phase: int
    waypoint: int
    waypoint_x_m: float
    waypoint_y_m: float
    ago_s: float
    """The pose is given as it was this long before."""


@entry
def read_gauges(
    airframes: Table[Airframe],
    handlings: Table[Handling],
    fleet: Table[Aircraft],
    pilots: Table[Pilot],
    ground: Ground,
    skyline: Ground,
    queries: Table[Query],
    out: Table[Readout],
) -> None:
    for row in range(len(queries)):
        query, index = queries[row], queries[row].aircraft
        now = _readout(
            airframes[index], handlings[index], fleet[index], pilots[index], ground, skyline, query
        )
        put(out, row, now)


@kernel
def _readout(
    airframe: Airframe,
    handling: Handling,
    aircraft: Aircraft,
    pilot: Pilot,
    ground: Ground,
    skyline: Ground,
    query: Query,
) -> Readout:
    velocity, rates, ago_s = vec(aircraft.velocity_mps), vec(aircraft.rates_radps), query.ago_s
    attitude = turned(quat(aircraft.attitude), rates * -ago_s)
    axes = axes_of(attitude)
    origin = vec(aircraft.position_m) - velocity * ago_s - out_of(axes, vec(aircraft.centre_m))
    heading_rad = heading_of(axes)
    east, north = sin(heading_rad), cos(heading_rad)
    agl_m = at_least(gear_height_m(airframe.gear, aircraft, ground), 0.0)
    gear_m = height_at(ground, origin.x, origin.y) + agl_m
    airspeed_mps = length(vec(aircraft.sensed.air_mps))
    is_manual = pilot.mode == MANUAL
    trim_rad = asked_attitude(pilot) if is_manual else (pilot.trim.pitch_rad, pilot.trim.roll_rad)
    lever = pilot.hand.lever if is_manual else aircraft.controls.collective
    hover_height_m = at_least(pilot.hover.gear_m - gear_m + agl_m, 0.0) if pilot.mode == AUTO_HOVER else 0.0
    rotor_radps = airframe.first.speed_radps * aircraft.rotor_speed * aircraft.alive
    return Readout(
        alive=int(aircraft.alive),
        on_ground=int(aircraft.airborne_ticks < LIFT_OFF_TICKS),
        autopilot=int(pilot.mode == AUTOPILOT),
        phase=query.phase,
        cautions=cautions(airframe, handling, aircraft, pilot, ground, skyline, agl_m),
        advisories=advisories(airframe, aircraft, agl_m),
        realism=realism_of(pilot, aircraft),
        auto_hover=int(pilot.mode == AUTO_HOVER),
        hover_unmet=hover_unmet(pilot, aircraft, agl_m),
        hover_height_m=hover_height_m,
        x_m=origin.x,
        y_m=origin.y,
        z_m=origin.z,
        attitude_w=attitude.w,
        attitude_x=attitude.x,
        attitude_y=attitude.y,
        attitude_z=attitude.z,
        heading_rad=heading_rad,
        pitch_rad=pitch_of(axes),
        roll_rad=roll_of(axes),
        pitch_rate_radps=rates.x,
        roll_rate_radps=rates.y,
        yaw_rate_radps=-rates.z,
        east_mps=velocity.x,
        north_mps=velocity.y,
        climb_mps=velocity.z,
        ground_speed_mps=hypot(velocity.x, velocity.y),
        drift_forward_mps=velocity.x * east + velocity.y * north,
        drift_right_mps=velocity.x * north - velocity.y * east,
        airspeed_mps=airspeed_mps,
        agl_m=agl_m,
        wind_east_mps=aircraft.sensed.wind_mps.x,
        wind_north_mps=aircraft.sensed.wind_mps.y,
        steady_wind_east_mps=aircraft.weather.wind_east_mps * aircraft.switches.wind,
        steady_wind_north_mps=aircraft.weather.wind_north_mps * aircraft.switches.wind,
        mass_kg=gross_mass_kg(aircraft),
        fuel_kg=aircraft.fuel_kg,
        power_w=aircraft.torque_w * aircraft.rotor_speed,
        torque=aircraft.torque_w / airframe.drive.transmission_limit_w,
        torque_available=aircraft.sensed.power_available_w / airframe.drive.transmission_limit_w,
        rotor_speed=aircraft.rotor_speed * aircraft.alive,
        rotor_angle_rad=aircraft.rotor_angle_rad - rotor_radps * ago_s,
        disc_forward_rad=aircraft.first.flap_forward_rad,
        disc_right_rad=aircraft.first.flap_right_rad,
        collective=lever,
        cyclic_forward=aircraft.controls.cyclic_forward,
        cyclic_right=aircraft.controls.cyclic_right,
        pedal_right=aircraft.controls.pedal_right,
        hover_collective=hover_collective(airframe, handling, aircraft),
        spare_climb_mps=spare_climb_mps(airframe, handling, aircraft, aircraft.sensed.air_mps.y),
        spare_hover_climb_mps=spare_climb_mps(airframe, handling, aircraft, 0.0),
        top_speed_mps=top_speed_mps(airframe, handling, aircraft),
        trim_pitch_rad=trim_rad[0],
        trim_roll_rad=trim_rad[1],
        hover_pitch_rad=handling.hover_pitch_rad,
        hover_roll_rad=level_roll_rad(handling, aircraft.sensed.air_mps.y),
        waypoint=query.waypoint,
        waypoint_bearing_rad=bearing(query.waypoint_x_m - origin.x, query.waypoint_y_m - origin.y),
        waypoint_range_m=hypot(query.waypoint_x_m - origin.x, query.waypoint_y_m - origin.y),
        waypoint_below_m=gear_m - height_at(ground, query.waypoint_x_m, query.waypoint_y_m),
        clearing_climb_mps=clearing_climb_mps(aircraft, skyline, gear_m, _CLEARING_S),
    )
