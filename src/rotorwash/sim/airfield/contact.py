"""Whether a helicopter touches an aeroplane. It is a drum as wide as its rotor, against three boxes."""

from rotorwash.base.vector import Vec3
from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.sim.state.traffic import Pose

# Each as shares: half its width, of the span; its back and its front, of the length; its top, of the height.
_FUSELAGE, _WING, _TAIL = (0.06, -0.5, 0.5, 0.6), (0.5, -0.1, 0.12, 0.55), (0.17, -0.5, -0.35, 1.0)
_BELOW_M, _ABOVE_M = 1.5, 2.5
# Head on, the two close by over 10 m between decisions.
_SHARES = (0.0, 0.25, 0.5, 0.75)


def touches(kind: AeroplaneSpec, pose: Pose, offset_m: Vec3, step_m: Vec3, rotor_m: float) -> bool:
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
