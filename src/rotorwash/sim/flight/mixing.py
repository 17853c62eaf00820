"""How each layout turns the four controls into blade pitch."""

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.sim.flight.airframe import Airframe


def mix_controls(airframe: Airframe, spec: AircraftSpec) -> None:
    main, tail, controls = airframe.first, airframe.second, spec.controls
    main.pitch.rest_rad = controls.collective_low_rad
    main.pitch.collective_rad = controls.collective_high_rad - controls.collective_low_rad
    main.tilt_forward.forward_rad = controls.cyclic_forward_rad
    main.tilt_right.right_rad = controls.cyclic_right_rad
    tail.pitch.rest_rad = spec.tail_rotor.pitch_centre_rad
    tail.pitch.pedal_rad = -main.spin * controls.pedal_rad
    tail.unblocked = spec.tail_rotor.unblocked
