"""Passes the controls between a person, the autopilot and direct input, with no jump."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import within
from rotorwash.base.vector import axes_of, pitch_of, quat, roll_of
from rotorwash.protocol.realism import Realism
from rotorwash.sim.control.handling import Handling, level_roll_rad
from rotorwash.sim.control.holds import begin_holding
from rotorwash.sim.control.keyboard import TRIM_LIMIT_RAD, on_a_step
from rotorwash.sim.control.stability import take_over
from rotorwash.sim.control.stick import trim_off
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import DIRECT, KEYS, MANUAL, Pilot


def hand_over(handling: Handling, pilot: Pilot, aircraft: Aircraft, mode: int) -> None:
    if mode == pilot.mode:
        return
    if pilot.mode in (DIRECT, MANUAL):
        _stabilise_from_here(handling, pilot, aircraft)
    if mode == MANUAL:
        pilot.stick.lever_is_astray = pilot.stick.collective >= 0.0
        _rest_hand_on_controls(handling, pilot, aircraft)
    elif mode != DIRECT:
        begin_holding(pilot, aircraft)
    pilot.trim.yaw_radps = pilot.hand.yaw_radps = pilot.avoidance.collective = pilot.avoidance.pitch_rad = 0.0
    for key in range(len(KEYS)):
        pilot.held_ticks[key] = 0
    pilot.mode = mode


def set_realism(handling: Handling, pilot: Pilot, aircraft: Aircraft, switches: Realism) -> None:
    changed = switches ^ Realism(realism_of(pilot, aircraft))
    is_manual = pilot.mode == MANUAL and changed & (Realism.STABILITY | Realism.TORQUE_COMPENSATION)
    if is_manual:
        _stabilise_from_here(handling, pilot, aircraft)
    pilot.assists.stability = Realism.STABILITY in switches
    pilot.assists.torque_compensation = Realism.TORQUE_COMPENSATION in switches
    pilot.assists.collision_avoidance = Realism.COLLISION_AVOIDANCE in switches
    aircraft.switches.vortex_ring = Realism.VORTEX_RING in switches
    aircraft.switches.wind = Realism.WIND in switches
    aircraft.switches.forgiving = Realism.FORGIVING_LANDINGS in switches
    if is_manual:
        lever = pilot.hand.lever
        _rest_hand_on_controls(handling, pilot, aircraft)
        pilot.hand.lever = lever


@kernel
def realism_of(pilot: Pilot, aircraft: Aircraft) -> int:
    return int(
        Realism.STABILITY.value * pilot.assists.stability
        + Realism.TORQUE_COMPENSATION.value * pilot.assists.torque_compensation
        + Realism.COLLISION_AVOIDANCE.value * pilot.assists.collision_avoidance
        + Realism.VORTEX_RING.value * aircraft.switches.vortex_ring
        + Realism.WIND.value * aircraft.switches.wind
        + Realism.FORGIVING_LANDINGS.value * aircraft.switches.forgiving
    )


def _stabilise_from_here(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    take_over(handling, pilot, aircraft)
    if pilot.mode == MANUAL and pilot.assists.stability:
        return
    axes, is_flying = axes_of(quat(aircraft.attitude)), aircraft.airborne_ticks > 0
    pitch_rad = pitch_of(axes) - handling.hover_pitch_rad
    roll_rad = roll_of(axes) - level_roll_rad(handling, aircraft.sensed.air_mps.y)
    pilot.trim.pitch_rad = within(pitch_rad, TRIM_LIMIT_RAD) if is_flying else 0.0
    pilot.trim.roll_rad = within(roll_rad, TRIM_LIMIT_RAD) if is_flying else 0.0


def _rest_hand_on_controls(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    hand, controls = pilot.hand, aircraft.controls
    hand.lever, hand.pedal_right = controls.collective, controls.pedal_right
    # A stick that is being held is already in the controls, and must not count again.
    trim_off(pilot)
    if pilot.assists.stability or aircraft.airborne_ticks == 0:
        hand.pitch_rad, hand.roll_rad = on_a_step(pilot.trim.pitch_rad), on_a_step(pilot.trim.roll_rad)
    else:
        hand.pitch_rad = TRIM_LIMIT_RAD * within(handling.hover.cyclic_forward - controls.cyclic_forward, 1.0)
        hand.roll_rad = TRIM_LIMIT_RAD * within(controls.cyclic_right - handling.hover.cyclic_right, 1.0)
