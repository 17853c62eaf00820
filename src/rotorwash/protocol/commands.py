"""Commands, the only way to change a simulation. Each is checked, then applied or refused."""

from enum import StrEnum

from msgspec import Struct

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


class SetControls(_Command, frozen=True):
    """Place the controls directly. The collective runs from 0 to 1, and the others from −1 to 1."""

    collective: float
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float


Command = Press | Release | CentreTrim | SetAutopilot | SetControls
