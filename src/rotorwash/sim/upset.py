"""Disturbs a trimmed start. The game and the drills share this, and so begin with the same bits."""

from rotorwash.base.kernel import kernel
from rotorwash.base.trig import cos, sin
from rotorwash.base.vector import Quat, Vec3, axes_of, out_of, quat, store, store_quat, vec
from rotorwash.sim.external.rigging import Hook, Sling
from rotorwash.sim.external.sling import STRETCH
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.external import Load
from rotorwash.sim.state.pilot import Pilot


class Upset:
    """With the fields of a mission's `player.upset`. Each is added to what the start has."""

    east_m: float
    north_m: float
    up_m: float
    turn_rad: float
    east_mps: float
    north_mps: float
    climb_mps: float
    mass_kg: float
    wind_east_mps: float
    wind_north_mps: float
    gust_mps: float


@kernel
def disturb(aircraft: Aircraft, pilot: Pilot, upset: Upset) -> None:
    """The turn takes the trimmed velocity round with it."""
    c, s, q = cos(0.5 * upset.turn_rad), -sin(0.5 * upset.turn_rad), quat(aircraft.attitude)
    store_quat(
        aircraft.attitude, Quat(c * q.w - s * q.z, c * q.x - s * q.y, c * q.y + s * q.x, c * q.z + s * q.w)
    )
    velocity_mps = out_of(axes_of(Quat(c, 0.0, 0.0, s)), vec(aircraft.velocity_mps))
    velocity_mps += Vec3(upset.east_mps, upset.north_mps, upset.climb_mps)
    store(aircraft.velocity_mps, velocity_mps)
    store(aircraft.position_m, vec(aircraft.position_m) + Vec3(upset.east_m, upset.north_m, upset.up_m))
    aircraft.dry_mass_kg += upset.mass_kg
    aircraft.weather.wind_east_mps += upset.wind_east_mps
    aircraft.weather.wind_north_mps += upset.wind_north_mps
    aircraft.weather.gust_mps += upset.gust_mps
    store(pilot.holds.last_velocity_mps, velocity_mps)
    pilot.stability.heading_rad += upset.turn_rad


@kernel
def hang_beneath(sling: Sling, hook: Hook, load: Load, aircraft: Aircraft) -> None:
    """Straight down from the hook, with the sling just bearing it."""
    arm_m = out_of(axes_of(quat(aircraft.attitude)), vec(hook.place_m) - vec(aircraft.centre_m))
    drop_m = arm_m - Vec3(0.0, 0.0, (1.0 + STRETCH) * sling.length_m)
    store(load.position_m, vec(aircraft.position_m) + drop_m)
    store(load.velocity_mps, vec(aircraft.velocity_mps))
    store(load.trail_m, drop_m)
    load.on_ground = 0
