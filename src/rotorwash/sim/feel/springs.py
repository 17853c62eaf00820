"""The gyro's two springs and the kicks that set them going. Each oddity here is meant, and a test pins it."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.techref.gyro import STEPS_PER_SECOND
from rotorwash.sim.feel.tuning import Anchors, Tuning
from rotorwash.sim.state.feel import Gyro, Spring

STEP_S = 1.0 / STEPS_PER_SECOND
UP = Vec3(0.0, 1.0, 0.0)


@kernel
def step_eye(anchors: Anchors, spring: Spring) -> None:
    _step_spring(anchors, spring, False)


@kernel
def step_body(anchors: Anchors, spring: Spring) -> None:
    """A push to the side rolls the hull, and one along it pitches it, so x and z change places."""
    _step_spring(anchors, spring, True)


@kernel
def _step_spring(anchors: Anchors, spring: Spring, is_crossed: bool) -> None:
    place, upper, lower = vec(spring.place), vec(anchors.upper), vec(anchors.lower)
    force = vec(spring.force) + _each(vec(anchors.stiffness), _crossed(upper - place, is_crossed))
    force += _each(vec(anchors.stiffness), _crossed(lower - place, is_crossed))
    velocity = vec(spring.velocity) + force * STEP_S
    store(spring.velocity, velocity)
    store(spring.force, _each(vec(anchors.damping), velocity) * -1.0)
    # The velocity is a distance for each step, so it takes no time step here.
    place += _crossed(velocity, is_crossed)
    spring.place.x = at_least(at_most(place.x, upper.x), lower.x)
    spring.place.y = at_least(at_most(place.y, upper.y), lower.y)
    spring.place.z = at_least(at_most(place.z, upper.z), lower.z)


@kernel
def _each(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.x * b.x, a.y * b.y, a.z * b.z)


@kernel
def _crossed(v: Vec3, is_crossed: bool) -> Vec3:
    return Vec3(v.z, v.y, v.x) if is_crossed else v


@kernel
def impulse(tuning: Tuning, gyro: Gyro, direction: Vec3, amount: float) -> None:
    """The head is left behind, so it moves against the blow."""
    store(gyro.eye.force, vec(gyro.eye.force) - direction * (amount * tuning.exaggeration))


@kernel
def torque(tuning: Tuning, gyro: Gyro, direction: Vec3, amount: float) -> None:
    """It negates all that has accumulated, so two like torques in one step cancel."""
    force = vec(gyro.body.force) - direction * (amount * tuning.exaggeration)
    store(gyro.body.force, Vec3(-force.x, 0.0, -force.z))


@kernel
def yaw_kick(tuning: Tuning, gyro: Gyro, direction: Vec3, amount: float) -> None:
    kick = -direction.x * amount * tuning.exaggeration
    store(gyro.body.force, vec(gyro.body.force) + Vec3(kick, kick, 0.0))
