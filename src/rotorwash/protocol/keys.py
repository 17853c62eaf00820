"""The flying keys."""

from enum import StrEnum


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
