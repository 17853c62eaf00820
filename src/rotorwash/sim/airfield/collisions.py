"""A helicopter that touches an aeroplane. It is a drum as wide as its rotor, against three boxes."""

from rotorwash.base.tables import column
from rotorwash.base.units import DECISION_S
from rotorwash.base.vector import Vec3, vec
from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.model import Model
from rotorwash.sim.state.effects import MID_AIR, Effects
from rotorwash.sim.state.state import State
from rotorwash.sim.state.traffic import Pose

# Each as shares: half its width, of the span; its back and its front, of the length; its top, of the height.
_FUSELAGE, _WING, _TAIL = (0.06, -0.5, 0.5, 0.6), (0.5, -0.1, 0.12, 0.55), (0.17, -0.5, -0.35, 1.0)
_BELOW_M, _ABOVE_M = 1.5, 2.5
# Head on, the two close by over 10 m between decisions.
_SHARES = (0.0, 0.25, 0.5, 0.75)
_MAY_TOUCH_M = 100.0
_SOLID_FROM = 0.5


def collide(model: Model, state: State, effects: Effects) -> None:
    """The helicopter is wrecked. The aeroplane, which only follows a path, goes on."""
    assert model.airport
    places_m = column(state.aircraft, "position_m").tolist()
    for number, plane in enumerate(state.traffic.aeroplanes):
        if not (pose := plane.pose) or pose.presence < _SOLID_FROM:
            continue
        for index, (x_m, y_m, z_m) in enumerate(places_m):
            if abs(x_m - pose.x_m) > _MAY_TOUCH_M or abs(y_m - pose.y_m) > _MAY_TOUCH_M:
                continue
            aircraft, then = state.aircraft[index], plane.next_pose or pose
            offset_m = Vec3(x_m - pose.x_m, y_m - pose.y_m, z_m - model.airport.field.level_m - pose.height_m)
            moves_m = Vec3(then.x_m - pose.x_m, then.y_m - pose.y_m, then.height_m - pose.height_m)
            step_m = vec(aircraft.velocity_mps) * DECISION_S - moves_m
            kind = model.airport.flights[number].trips[0].kind
            rotor = model.cast.flyers[index].aircraft.main_rotor
            if aircraft.alive and _touches(kind, pose, offset_m, step_m, rotor.radius_m):
                # In a crash's report the aeroplanes are numbered after the entities.
                wreck(aircraft, effects, MID_AIR, float(len(model.cast.entities) + number), 0.0)


def _touches(kind: AeroplaneSpec, pose: Pose, offset_m: Vec3, step_m: Vec3, rotor_m: float) -> bool:
    """`offset_m` is from the ground under the aeroplane's middle, and `step_m` is how it will change."""
    nose = toward(pose.heading_rad)
    for share in _SHARES:
        x_m, y_m, z_m = offset_m + step_m * share
        right_m, ahead_m = abs(Xy(x_m, y_m).dot(nose.right)), Xy(x_m, y_m).dot(nose)
        for wide, back, front, top in (_FUSELAGE, _WING, _TAIL):
            gap = Xy(
                max(right_m - wide * kind.span_m, 0.0),
                max(back * kind.length_m - ahead_m, ahead_m - front * kind.length_m, 0.0),
            )
            if -_ABOVE_M < z_m < top * kind.height_m + _BELOW_M and gap.length < rotor_m:
                return True
    return False
