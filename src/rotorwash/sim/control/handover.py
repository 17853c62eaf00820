"""Passes the controls between the keyboard, the autopilot and direct input, with no jump."""

from rotorwash.base.scalar import within
from rotorwash.base.vector import axes_of, pitch_of, quat, roll_of
from rotorwash.sim.control.handling import Handling, level_roll_rad
from rotorwash.sim.control.holds import begin_holding
from rotorwash.sim.control.keyboard import TRIM_LIMIT_RAD, on_a_step
from rotorwash.sim.control.stability import take_over
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import AUTOPILOT, DIRECT, KEYBOARD, KEYS, Pilot


def hand_over(handling: Handling, pilot: Pilot, aircraft: Aircraft, mode: int) -> None:
    if mode == pilot.mode:
        return
    trim = pilot.trim
    if pilot.mode == DIRECT:
        take_over(handling, pilot, aircraft)
        axes, is_flying = axes_of(quat(aircraft.attitude)), aircraft.airborne_ticks > 0
        pitch_rad = pitch_of(axes) - handling.hover_pitch_rad
        roll_rad = roll_of(axes) - level_roll_rad(handling, aircraft.sensed.air_mps.y)
        trim.pitch_rad = within(pitch_rad, TRIM_LIMIT_RAD) if is_flying else 0.0
        trim.roll_rad = within(roll_rad, TRIM_LIMIT_RAD) if is_flying else 0.0
    if mode == KEYBOARD:
        trim.pitch_rad, trim.roll_rad = on_a_step(trim.pitch_rad), on_a_step(trim.roll_rad)
    if mode == AUTOPILOT:
        begin_holding(pilot, aircraft)
    trim.yaw_radps = 0.0
    for key in range(len(KEYS)):
        pilot.held_ticks[key] = 0
    pilot.mode = mode
