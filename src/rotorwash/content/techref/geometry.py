"""An aircraft's parts in its own axes: x right, y forward, z up, from its usual centre of gravity."""

from typing import NamedTuple

from rotorwash.base.trig import PI, cos, sin
from rotorwash.base.vector import Axes, Vec3, cross, unit
from rotorwash.content.techref.aircraft import AircraftSpec, MainRotor, Place, Rotor, TwinRotor


class RotorMount(NamedTuple):
    rotor: Rotor
    hub_m: Vec3
    axes: Axes
    """`up` is the shaft, in the direction of thrust."""
    spin: float
    """1 if it turns anticlockwise about `up`, and −1 if clockwise."""
    lifts: bool
    """False for a tail rotor."""

    @property
    def area_m2(self) -> float:
        return PI * self.rotor.radius_m * self.rotor.radius_m

    @property
    def solidity(self) -> float:
        return self.rotor.blades * self.rotor.chord_m / (PI * self.rotor.radius_m)


def located(spec: AircraftSpec, place: Place) -> Vec3:
    centre = spec.mass.centre
    return Vec3(
        place.buttline_m - centre.buttline_m,
        centre.station_m - place.station_m,
        place.waterline_m - centre.waterline_m,
    )


def rotor_mounts(spec: AircraftSpec) -> tuple[RotorMount, RotorMount]:
    """The two rotor slots that every aircraft has."""
    main, tail = spec.main_rotor, spec.tail_rotor
    spin = 1.0 if main.turns == "anticlockwise" else -1.0

    def lifting(rotor: MainRotor | TwinRotor, spin: float) -> RotorMount:
        shaft = _shaft(rotor.lean_forward_rad, rotor.lean_right_rad)
        return RotorMount(main, located(spec, rotor.hub), shaft, spin, True)

    if spec.twin_rotor:
        return lifting(main, spin), lifting(spec.twin_rotor, -spin)
    assert tail
    # A tail rotor pushes against the main rotor's torque, and its top blade moves aft.
    sideways = _shaft(0.0, spin * (0.5 * PI - tail.cant_rad))
    return lifting(main, spin), RotorMount(tail, located(spec, tail.hub), sideways, spin, False)


def gear_points(spec: AircraftSpec) -> tuple[Vec3, Vec3, Vec3, Vec3]:
    """Front left, front right, rear left and rear right, with no load on them."""
    front, rear = located(spec, spec.gear.front), located(spec, spec.gear.rear)
    return front._replace(x=-front.x), front, rear._replace(x=-rear.x), rear


def _shaft(lean_forward_rad: float, lean_right_rad: float) -> Axes:
    upright = cos(lean_forward_rad)
    up = Vec3(sin(lean_right_rad) * upright, sin(lean_forward_rad), cos(lean_right_rad) * upright)
    right = unit(cross(Vec3(0.0, 1.0, 0.0), up))
    return Axes(right, cross(up, right), up)
