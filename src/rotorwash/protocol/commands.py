"""Commands, the only way to change a simulation. Each is checked, then applied or refused."""

from enum import StrEnum

from msgspec import Struct

from rotorwash.content.missions.spec import Part

PLAYER = 0


class Key(StrEnum):
    """What a flying key means. Which key on the keyboard it is, is the window's business."""

    NOSE_DOWN = "nose_down"
    NOSE_UP = "nose_up"
    BANK_LEFT = "bank_left"
    BANK_RIGHT = "bank_right"
    YAW_LEFT = "yaw_left"
    YAW_RIGHT = "yaw_right"
    LEVER_UP = "lever_up"
    LEVER_DOWN = "lever_down"


class _Command(Struct, frozen=True, kw_only=True, tag=True, tag_field="command", forbid_unknown_fields=True):
    aircraft: int = PLAYER


class Press(_Command, frozen=True):
    """A flying key goes down, and stays down until its `Release`. It takes over from the autopilot."""

    key: Key


class Release(_Command, frozen=True):
    key: Key


class CentreTrim(_Command, frozen=True):
    """Put the attitude trim back to the hover attitude."""


class SetAutopilot(_Command, frozen=True):
    engaged: bool


class SetAutoHover(_Command, frozen=True):
    """Come to rest and stay there. The lever keys then step the height, and the yaw keys turn on the spot."""

    engaged: bool


class MoveStick(_Command, frozen=True):
    """Where a physical stick and pedals stand, from −1 to 1. They add to the trim, through the assists.

    The collective runs from 0 to 1. Leave it out if there is no lever, and the keys go on moving it.
    """

    forward: float
    right: float
    pedal_right: float = 0.0
    collective: float | None = None


class ForceTrim(_Command, frozen=True):
    """Make the stick's present place the trim. Letting it spring back to the centre then changes nothing."""


class SetControls(_Command, frozen=True):
    """Place the controls directly, past every assist. The collective runs from 0 to 1, the rest from −1."""

    collective: float
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float


class SetThrottle(_Command, frozen=True):
    """Closed, the engines idle and drive nothing, until it is opened again."""

    open: bool


class Fail(_Command, frozen=True):
    """Break something for good, to practise or to study what follows."""

    part: Part


class SetRealism(_Command, frozen=True):
    """Set all the reality switches at once, as a sum of `Realism` flags."""

    switches: int


Command = (
    Press
    | Release
    | CentreTrim
    | SetAutopilot
    | SetAutoHover
    | MoveStick
    | ForceTrim
    | SetControls
    | SetThrottle
    | Fail
    | SetRealism
)
