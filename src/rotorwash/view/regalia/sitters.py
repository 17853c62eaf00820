"""What each portrait shows. An id keeps its face for good, since saves refer to it."""

from typing import Literal, NamedTuple

ASSET_SCHEME = "rotorwash:portraits/"

Hair = Literal[
    "bald", "buzz", "crop", "parted", "quiff", "curls", "afro", "bob", "long", "bun", "braid", "pixie"
]
Hat = Literal["", "helmet", "cap", "beret", "headset", "scarf", "turban"]
Beard = Literal["", "stubble", "moustache", "goatee", "full"]
Glasses = Literal["", "clear", "dark"]
Mood = Literal["calm", "smile", "grin", "wry"]

_SKINS = ("#f6d5bd", "#edbf9b", "#dba578", "#c08656", "#9a633c", "#74472c")
_BLACK, _BROWN, _CHESTNUT, _RED, _BLOND, _GREY = (
    "#221c20",
    "#43291d",
    "#6f4023",
    "#b5502a",
    "#dcb261",
    "#c3c4c6",
)
_OLIVE, _SAND, _NAVY, _SLATE = "#5a6542", "#a8926a", "#2d3c58", "#56626b"


class Sitter(NamedTuple):
    is_woman: bool
    skin: str
    hair: Hair
    hair_colour: str
    backdrop: str
    suit: str
    jaw: float
    """From 0, pointed, to 1, square."""
    mood: Mood
    hat: Hat = ""
    hat_colour: str = _OLIVE
    beard: Beard = ""
    glasses: Glasses = ""
    eyes: str = "#4a2f1d"


_BLUE, _GREEN = "#3f78a8", "#4d7d4f"
_SITTERS = (
    Sitter(False, _SKINS[1], "parted", _BROWN, "#3b7ea1", _OLIVE, 0.7, "calm", eyes=_BLUE),
    Sitter(True, _SKINS[4], "afro", _BLACK, "#e0a23c", _OLIVE, 0.3, "grin"),
    Sitter(False, _SKINS[2], "crop", _BLACK, "#c4623f", _SAND, 0.6, "wry", "helmet", _OLIVE, "moustache"),
    Sitter(True, _SKINS[0], "braid", _RED, "#3f8f7d", _NAVY, 0.2, "smile", eyes=_GREEN),
    Sitter(False, _SKINS[5], "bald", _BLACK, "#7fb2c9", _OLIVE, 0.9, "calm", beard="full"),
    Sitter(True, _SKINS[1], "bob", _BLACK, "#c9566b", _SLATE, 0.25, "calm"),
    Sitter(False, _SKINS[0], "quiff", _BLOND, "#5560a8", _OLIVE, 0.6, "grin", glasses="dark"),
    Sitter(True, _SKINS[2], "long", _BROWN, "#8aa84f", _SAND, 0.3, "smile", "cap", _NAVY),
    Sitter(False, _SKINS[3], "crop", _BLACK, "#d9b44a", _OLIVE, 0.6, "smile", "turban", "#27406e", "full"),
    Sitter(True, _SKINS[0], "bun", _BLOND, "#7a5aa6", _OLIVE, 0.35, "wry", eyes=_BLUE),
    Sitter(False, _SKINS[1], "buzz", _GREY, "#a5483f", _NAVY, 1.0, "calm", beard="moustache", eyes=_BLUE),
    Sitter(True, _SKINS[3], "bob", _BLACK, "#58a7b5", _SAND, 0.2, "smile", "scarf", "#7d3550"),
    Sitter(False, _SKINS[4], "curls", _BLACK, "#5f9e62", _SLATE, 0.5, "grin", "headset"),
    Sitter(True, _SKINS[1], "pixie", _CHESTNUT, "#4b86c2", _OLIVE, 0.3, "grin", "helmet", "#e6e3da"),
    Sitter(False, _SKINS[0], "crop", _RED, "#33707a", _SAND, 0.8, "smile", beard="full", eyes=_GREEN),
    Sitter(True, _SKINS[5], "bun", _BLACK, "#dd8560", _NAVY, 0.35, "calm", glasses="clear"),
    Sitter(False, _SKINS[2], "buzz", _BLACK, "#8b98a8", _OLIVE, 0.7, "calm", "beret", "#8c2734", "stubble"),
    Sitter(True, _SKINS[1], "pixie", _GREY, "#2f6a8f", _SAND, 0.4, "wry", eyes=_BLUE),
    Sitter(False, _SKINS[1], "quiff", _BLACK, "#e08f3c", _NAVY, 0.35, "smile", glasses="clear"),
    Sitter(True, _SKINS[3], "curls", _BROWN, "#b0527f", _OLIVE, 0.3, "grin", glasses="dark"),
    Sitter(False, _SKINS[5], "buzz", _BLACK, "#cdb98a", _SLATE, 0.7, "smile", "helmet", "#39424d"),
    Sitter(True, _SKINS[0], "long", _CHESTNUT, "#d6a94f", _NAVY, 0.25, "calm", "headset", eyes=_GREEN),
    Sitter(False, _SKINS[0], "crop", _CHESTNUT, "#69a58f", _OLIVE, 0.8, "wry", "cap", _SAND, "goatee"),
    Sitter(True, _SKINS[4], "braid", _BLACK, "#6d8fd0", _SAND, 0.3, "wry", "beret", "#2c5a40"),
    Sitter(False, _SKINS[3], "parted", _GREY, "#6b4f8f", _SAND, 0.7, "smile", "", "", "full", "clear"),
    Sitter(True, _SKINS[2], "bun", _BLACK, "#4f9b6c", _SLATE, 0.3, "calm", "helmet", "#c9772e"),
    Sitter(False, _SKINS[4], "crop", _BLACK, "#c25555", _SAND, 0.8, "wry", beard="goatee", glasses="dark"),
    Sitter(True, _SKINS[0], "bob", _BLOND, "#c8684a", _SLATE, 0.3, "grin", glasses="clear"),
    Sitter(False, _SKINS[1], "bald", _CHESTNUT, "#94a04e", _NAVY, 0.9, "grin", "headset", beard="stubble"),
    Sitter(True, _SKINS[2], "long", _BLACK, "#3d9aa0", _OLIVE, 0.2, "wry"),
    Sitter(False, _SKINS[2], "curls", _CHESTNUT, "#4472b0", _SAND, 0.45, "calm", beard="stubble"),
    Sitter(True, _SKINS[5], "buzz", _BLOND, "#9a7fc4", _OLIVE, 0.3, "smile"),
)  # fmt: skip

SITTERS = {f"p{number:02}": each for number, each in enumerate(_SITTERS, 1)}
"""By `portrait_id`."""


def asset_of(portrait_id: str) -> str:
    return ASSET_SCHEME + portrait_id
