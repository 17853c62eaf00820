"""How an episode begins: from the trimmed aircraft, disturbed by its own draws."""

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import PI, bearing, cos, sin
from rotorwash.base.vector import StoredVec3, Vec3, store, vec
from rotorwash.sim.drills.records import Episode, Setup
from rotorwash.sim.flight.body import body_mass_kg
from rotorwash.sim.state.aircraft import Aircraft

WAYPOINTS = 5
_LEG_M, _LEG_RISE_M, _LOWEST_M = 200.0, 15.0, 35.0
# Counters of the episode's draws. Those for sensor noise follow them.
_START, _VELOCITY, _TARGET, _HEADING, _MASS, _WIND, _LEGS = 0, 3, 6, 9, 10, 11, 16
FIRST_FREE_DRAW = 64


@kernel
def seed_of(episode: Episode) -> int:
    """The aircraft's, for this episode. A draw has 32 bits."""
    return int((draws.draw(episode.stream, draws.DRILLS, 0, episode.number) + 1.0) * 2147483648.0)


@kernel
def draw_episode(setup: Setup, episode: Episode, trimmed: Aircraft, seed: int) -> None:
    upset = episode.upset
    start_m = _about(seed, _START, setup.start_m, setup.start_spread_m)
    upset.east_m, upset.north_m, upset.up_m = start_m - vec(trimmed.position_m)
    upset.east_mps, upset.north_mps, upset.climb_mps = _about(
        seed, _VELOCITY, setup.velocity_mps, setup.velocity_spread_mps
    )
    upset.turn_rad = setup.heading_rad + setup.heading_spread_rad * luck(seed, _HEADING)
    upset.mass_kg = setup.mass_kg + setup.mass_spread_kg * luck(seed, _MASS) - body_mass_kg(trimmed)
    upset.wind_east_mps = setup.wind_mps[0] + setup.wind_spread_mps[0] * luck(seed, _WIND)
    upset.wind_north_mps = setup.wind_mps[1] + setup.wind_spread_mps[1] * luck(seed, _WIND + 1)
    upset.gust_mps = setup.gust_mps
    target_m = _about(seed, _TARGET, setup.target_m, setup.target_spread_m)
    store(episode.target_m, target_m)
    store(episode.next_m, waypoint_after(seed, 1, start_m, target_m))
    episode.steps = episode.reached = episode.resting_ticks = episode.result = 0
    episode.delay = setup.action_delay


@kernel
def waypoint_after(seed: int, number: int, before_m: Vec3, last_m: Vec3) -> Vec3:
    """Up to a right angle off the last leg."""
    course_rad = bearing(last_m.x - before_m.x, last_m.y - before_m.y) + 0.5 * PI * luck(
        seed, _LEGS + 2 * number
    )
    height_m = at_least(last_m.z + _LEG_RISE_M * luck(seed, _LEGS + 2 * number + 1), _LOWEST_M)
    return Vec3(last_m.x + _LEG_M * sin(course_rad), last_m.y + _LEG_M * cos(course_rad), height_m)


@kernel
def luck(seed: int, counter: int) -> float:
    return draws.draw(seed, draws.DRILLS, 1, counter)


@kernel
def _about(seed: int, counter: int, middle: StoredVec3, spread: StoredVec3) -> Vec3:
    offset = Vec3(
        spread.x * luck(seed, counter), spread.y * luck(seed, counter + 1), spread.z * luck(seed, counter + 2)
    )
    return vec(middle) + offset
