"""How each layout turns the four controls into blade pitch."""

import math

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.sim.flight.airframe import Airframe


def mix_controls(airframe: Airframe, spec: AircraftSpec) -> None:
    controls = spec.controls
    # The catalogue has checked that a layout has the figures that it needs.
    apart_rad = controls.differential_collective_rad or 0.0
    opposed_rad = controls.differential_cyclic_rad or 0.0
    for slot, other in ((airframe.first, airframe.second), (airframe.second, airframe.first)):
        slot.speed_tilt_from_mps = controls.cyclic_comes_in_mps
        slot.speed_tilt_at_mps = controls.cyclic_is_full_mps
        if not slot.lifts:
            assert spec.tail_rotor and controls.tail_pitch_rad
            slot.pitch.rest_rad = spec.tail_rotor.pitch_centre_rad
            slot.pitch.pedal_rad = -other.spin * controls.tail_pitch_rad
            continue
        slot.pitch.rest_rad = controls.collective_low_rad
        slot.pitch.collective_rad = controls.collective_high_rad - controls.collective_low_rad
        slot.tilt_right.right_rad = controls.cyclic_right_rad
        if spec.layout == "tandem":
            ahead = math.copysign(1.0, slot.hub_m.y - other.hub_m.y)
            slot.pitch.forward_rad = -ahead * apart_rad
            slot.tilt_right.pedal_rad = ahead * opposed_rad
            slot.speed_tilt_rad = controls.cyclic_forward_rad
        else:
            slot.tilt_forward.forward_rad = controls.cyclic_forward_rad
            # More torque on an anticlockwise rotor turns the nose to the right.
            slot.pitch.pedal_rad, slot.reverser = slot.spin * apart_rad, 1.0
            slot.reverser_per_rad = 1.0 / controls.pedals_reverse_rad
            slot.tilt_forward.pedal_rad = math.copysign(opposed_rad, other.hub_m.x - slot.hub_m.x)
