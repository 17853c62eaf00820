"""A person flying: the keys and the stick reach the controls through whichever assists are switched on."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, ramp, within
from rotorwash.base.units import DEGREE
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.control.keyboard import ATTITUDE, FASTEST_YAW_RADPS, TRIM_LIMIT_RAD
from rotorwash.sim.control.stability import coordination
from rotorwash.sim.control.stick import deflection
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot

_YAW_AT_SPEED_RADPS = 10.0 * DEGREE
_YAW_DAMPING_PER_S = 2.0


@kernel
def asked_attitude(pilot: Pilot) -> tuple[float, float]:
    """Pitch and roll from the hover attitude. With no stability system, the same range is the cyclic's."""
    return (
        within(pilot.hand.pitch_rad - TRIM_LIMIT_RAD * deflection(pilot.stick.forward), TRIM_LIMIT_RAD),
        within(pilot.hand.roll_rad + TRIM_LIMIT_RAD * deflection(pilot.stick.right), TRIM_LIMIT_RAD),
    )


@kernel
def asked_yaw_radps(pilot: Pilot) -> float:
    return pilot.hand.yaw_radps + FASTEST_YAW_RADPS * deflection(pilot.stick.pedal_right)


@kernel
def follow_hand(pilot: Pilot, aircraft: Aircraft) -> None:
    trim, at_speed = pilot.trim, coordination(aircraft)
    trim.pitch_rad, trim.roll_rad = asked_attitude(pilot)
    if pilot.avoidance.pitch_rad > 0.0:
        trim.pitch_rad = at_least(trim.pitch_rad, at_most(trim.pitch_rad, 0.0) + pilot.avoidance.pitch_rad)
    trim.yaw_radps = within(asked_yaw_radps(pilot), blend(FASTEST_YAW_RADPS, _YAW_AT_SPEED_RADPS, at_speed))
    # With the wings trimmed level, the heading is held and gusts cannot wander it.
    is_banked = ramp(abs(trim.roll_rad), 0.0, ATTITUDE.step) if pilot.assists.stability else 1.0
    trim.turning = at_speed * is_banked
    aircraft.controls.collective = at_most(pilot.hand.lever + pilot.avoidance.collective, 1.0)


@kernel
def bypass_assists(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    """Where an assist is off, the hand moves that control itself."""
    controls, assists = aircraft.controls, pilot.assists
    if not assists.stability:
        pitch_rad, roll_rad = asked_attitude(pilot)
        controls.cyclic_forward = within(handling.hover.cyclic_forward - pitch_rad / TRIM_LIMIT_RAD, 1.0)
        controls.cyclic_right = within(handling.hover.cyclic_right + roll_rad / TRIM_LIMIT_RAD, 1.0)
    if not assists.torque_compensation:
        damping = (
            -_YAW_DAMPING_PER_S * aircraft.rates_radps.z * handling.pedal_per_radps2.z * assists.stability
        )
        controls.pedal_right = within(
            pilot.hand.pedal_right + deflection(pilot.stick.pedal_right) + damping, 1.0
        )
