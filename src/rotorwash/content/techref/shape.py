"""What an aircraft looks like. Flight never reads this.

Places are stations, waterlines and buttlines from the datum of the aircraft's record. The rotors,
the stabiliser and the wheels or skids are drawn from that record, and a shape gives the rest.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.content.schema import Name, Share, Spec
from rotorwash.content.techref.aircraft import Offset, Span

Level = Annotated[int, Meta(ge=0, le=255)]
Colour = tuple[Level, Level, Level]
Finish = Literal["body", "trim", "glass", "dark", "metal", "marking"]
Size = Annotated[float, Meta(gt=0, le=2)]

Point = tuple[Offset, Offset, Offset]
"""Station, waterline and buttline."""
Section = tuple[Offset, Offset, Offset, Span]
"""Station, the waterlines of the bottom and the top, and half the width."""
Outline = Annotated[tuple[tuple[Offset, Offset], ...], Meta(min_length=3, max_length=12)]
"""Corners in any order. The outline is the convex one that holds them all."""
Legs = Annotated[tuple[Point, ...], Meta(max_length=4)]
Nodes = Annotated[tuple[Name, ...], Meta(max_length=32)]


class Colours(Spec, frozen=True, kw_only=True):
    """Red, green and blue for each finish."""

    body: Colour
    trim: Colour
    glass: Colour
    dark: Colour
    metal: Colour
    marking: Colour


class Panel(Spec, frozen=True, kw_only=True):
    """A window, a door or a stripe on both sides of a body: the skin that is inside every outline given."""

    finish: Finish = "glass"
    side_m: Outline | None = None
    """Stations and waterlines."""
    top_m: Outline | None = None
    """Stations, and distances from the body's middle."""
    front_m: Outline | None = None
    """Distances from the body's middle, and waterlines."""


class Part(Spec, frozen=True, kw_only=True):
    finish: Finish = "body"
    paired: bool = False
    """Whether it has a mirror image on the other side of the aircraft."""


class Body(Part, frozen=True, kw_only=True):
    """A skin over cross-sections: a fuselage, a cowling, a sponson or a pod."""

    sections_m: Annotated[tuple[Section, ...], Meta(min_length=2, max_length=24)]
    buttline_m: Offset = 0.0
    squareness: Share = 0.0
    """From an ellipse at 0 to a box at 1."""
    taper: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    """The share of its width that it has lost at the top or, if negative, at the bottom."""
    panels: Annotated[tuple[Panel, ...], Meta(max_length=16)] = ()


class Plate(Part, frozen=True, kw_only=True):
    """A fin, a wing or a pylon, in any plane. Its corners go round it in order."""

    corners_m: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=12)]
    thickness_m: Size


class Strut(Part, frozen=True, kw_only=True):
    """A round bar through some points: a leg, a probe or a barrel."""

    finish: Finish = "metal"
    path_m: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=12)]
    radius_m: Size


class ModelSpec(Spec, frozen=True, kw_only=True):
    """A glTF file that is drawn close to, in place of the shape's own parts."""

    file: Annotated[str, Meta(min_length=1, max_length=160)]
    main_rotor: Nodes = ()
    second_rotor: Nodes = ()
    """The tail rotor, or the twin."""
    hidden: Nodes = ()
    scale: Annotated[float, Meta(ge=0.0001, le=10_000)] = 1.0
    heading_rad: Annotated[float, Meta(ge=-6.3, le=6.3)] = 0.0
    """How far to turn it to the right, for a file whose nose is not at glTF's +Z."""
    offset_m: tuple[Offset, Offset, Offset] = (0.0, 0.0, 0.0)
    """Right, forward and up."""


class ShapeSpec(Spec, frozen=True, kw_only=True):
    name: Name
    colours: Colours
    bodies: Annotated[tuple[Body, ...], Meta(min_length=1, max_length=24)]
    """The first is the fuselage."""
    plates: Annotated[tuple[Plate, ...], Meta(max_length=32)] = ()
    struts: Annotated[tuple[Strut, ...], Meta(max_length=48)] = ()
    wheel_radii_m: tuple[Size, Size] = (0.3, 0.3)
    """Front and rear. An aircraft on skids has no use for them."""
    front_legs_m: Legs = ()
    """Where the right wheel's legs meet the airframe. With none, one leg goes to the fuselage."""
    rear_legs_m: Legs = ()
    own_stabiliser: bool = False
    """Whether its plates include the stabiliser, so that the record's plain one is left out."""
    model: ModelSpec | None = None
