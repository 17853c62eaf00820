"""What the gyro does to the pilot's head and to the cockpit, at the moment that is drawn."""

from typing import NamedTuple

from rotorwash.base.vector import Axes, Vec3
from rotorwash.protocol.feel import EYE_M, GYRO_TICKS, SWAY_RAD, TIP_RAD
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.optics.axes import axes_at


class HeadMotion(NamedTuple):
    """In the axes of the seat, turned by the head's yaw alone: x right, y forward, z up."""

    offset_m: Vec3
    tip: Axes
    rattle: Axes
    """Of the cockpit about the eye."""


def head_motion(frame: Frame, blend: float, shake: float) -> HeadMotion:
    """It is drawn between the gyro's last two steps. `shake` is the comfort setting, from 0 to 1."""
    share = (frame.tick % GYRO_TICKS + blend) / GYRO_TICKS
    steps = zip(*frame.feel.joints[-2:].tolist(), strict=True)
    joints = [(before + (now - before) * share) * shake for before, now in steps]
    right_m, up_m, aft_m = joints[EYE_M]
    return HeadMotion(Vec3(right_m, -aft_m, up_m), _turned(*joints[TIP_RAD]), _turned(*joints[SWAY_RAD]))


def _turned(about_right_rad: float, about_up_rad: float, about_aft_rad: float) -> Axes:
    return axes_at(-about_up_rad, about_right_rad, -about_aft_rad)
