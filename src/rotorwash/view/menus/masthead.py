"""What the title screen has besides its buttons: the game's name, and the player's flight."""

from typing import NamedTuple

from PIL import Image

from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import CAUTION, FAINT, MUTED, SETTING, SOLID_PANEL, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import Label, size_to_fit
from rotorwash.view.menus.art import Art
from rotorwash.view.menus.page import FOOT, MARGIN
from rotorwash.view.menus.records import Nameplate

STRIP = 124.0
"""The height of the flight's plate."""
_PLATE_WIDTH = 330.0


class Wingman(NamedTuple):
    art: Art
    callsign: str
    rank: str
    is_missing: bool


def draw_masthead(node: Node, across: float, up: float) -> None:
    """`across` and `up` are half of the canvas."""
    Art("dusk", _dusk).draw(node, (330 - across, 0), 664, 2 * up + 4)
    x, y = MARGIN - across, up - 46
    _rotor((x + 30, y), 30).attach(node)
    end = x + 74 + Label(node, (x + 74, y + 7), 44, "ROTOR", WHITE, "left").width
    Label(node, (end, y + 7), 44, "WASH", SETTING, "left")
    Label(node, (x + 77, y - 22), 14, "A HELICOPTER MISSION SIMULATOR", MUTED, "left")


def draw_flight(
    node: Node, left: float, across: float, up: float, pilot: Nameplate, wingmen: tuple[Wingman, ...]
) -> None:
    """Along the foot of the window, from `left` to its margin."""
    width, top = across - MARGIN - left, FOOT + 14 + STRIP - up
    plate = Sketch().box((left + 0.5 * width, top - 0.5 * STRIP), width, STRIP, faded(SOLID_PANEL, 0.94), 10)
    step = min((width - _PLATE_WIDTH - 40) / len(wingmen), 96.0)
    first = left + width - 10 - step * len(wingmen)
    plate.line([(first - 4, top - 16), (first - 4, top + 16 - STRIP)], FAINT, 1).attach(node)
    (own := node.attach_new_node("pilot")).set_pos(left + 16, 0, top - 4)
    pilot.draw(own, first - left - 30, {})
    for number, each in enumerate(wingmen):
        x = first + (number + 0.5) * step
        each.art.draw(node, (x, top - 44), 60, 60)
        Label(node, (x, top - 88), size_to_fit(each.callsign, 15, step - 6), each.callsign, width=step - 6)
        Label(node, (x, top - 106), 12, *(("MISSING", CAUTION) if each.is_missing else (each.rank, MUTED)))


def _rotor(hub: Point, radius: float) -> Sketch:
    """Four blades, each with its wake."""
    sketch = Sketch()
    for blade in range(20, 380, 90):
        for ring, sweep in ((1.0, 66), (0.76, 52), (0.52, 36)):
            wake = [polar(blade + 14 + sweep * each / 12, ring * radius, hub) for each in range(13)]
            sketch.line(wake, faded(SETTING, ring), 2.2)
        sketch.line([hub, polar(blade, radius, hub)], WHITE, 4.5)
    return sketch.circle(hub, 5.5, WHITE).circle(hub, 2.2, SOLID_PANEL)


def _dusk() -> Image.Image:
    """Dark at the left, and clear at the right."""
    picture = Image.new("RGBA", (256, 1))
    picture.putdata([(6, 10, 17, round(250 * (1 - (x / 255) ** 2) ** 2)) for x in range(256)])
    return picture
