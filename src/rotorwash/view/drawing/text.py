"""Text on a canvas. It is laid out again only when it changes."""

from collections.abc import Mapping
from functools import cache
from string import Formatter, ascii_letters, digits, punctuation
from typing import Literal

import font_source_sans_pro
from panda3d.core import DynamicTextFont, Filename, Notify, NS_error, SamplerState, Shader, TextNode

from rotorwash.view.drawing.canvas import Node, canvas_shader, group, is_clipped, move
from rotorwash.view.drawing.fonts import font_for
from rotorwash.view.drawing.palette import INK, WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Point, Sketch

Align = Literal["left", "centre", "right"]
KeyNames = Mapping[str, str]
"""What is printed on the key for each action, such as `lever_up`."""

_REGULAR, _BOLD = (
    font_source_sans_pro.font_files_ttf[each] for each in ("SourceSansPro", "SourceSansProSemibold")
)
_SMALLEST_SHARE = 0.6
_HALF_CAPITAL = 0.33
LINE_HEIGHT = 1.35

_VERTEX = """
uniform mat4 p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;
in vec4 p3d_Vertex;
in vec2 p3d_MultiTexCoord0;
out vec4 places;
flat out vec4 colour;

void main() {
    places = vec4(p3d_MultiTexCoord0, (p3d_ModelMatrix * p3d_Vertex).xz);
    colour = aided(p3d_ColorScale);
    gl_Position = vec4(places.zw / canvas.xy, 0.5, 1.0);
}
"""
_FRAGMENT = """
uniform sampler2D p3d_Texture0;
in vec4 places;
flat in vec4 colour;
out vec4 result;

void main() {
    // A font's page has a bright border, which must not be sampled. The bias keeps small text sharp.
    vec4 glyph = texture(p3d_Texture0, clamp(places.xy, 0.008, 0.992), -0.6);
    result = vec4(vec3(SHADE), glyph.a * unclipped(places.zw)) * colour;
}
"""


class Label:
    """Text whose first line is centred in height on `place`.

    A line longer than `width` is cut short, or is broken if `wrap` is set. `halo` is for text with no
    panel behind it.
    """

    def __init__(
        self,
        parent: Node,
        place: Point,
        size: float,
        text: str = "",
        colour: Colour = WHITE,
        align: Align = "centre",
        *,
        halo: bool = False,
        width: float = 0.0,
        wrap: bool = False,
    ) -> None:
        self._text_node = TextNode("label")
        self._face, self._halo = _REGULAR if wrap else _BOLD, halo
        self._text_node.font = _font(self._face, halo)
        self._text_node.align = (
            TextNode.A_left
            if align == "left"
            else TextNode.A_right
            if align == "right"
            else TextNode.A_center
        )
        if wrap:
            self._text_node.wordwrap = width / size
        self._longest = 0.0 if wrap else width / size
        self._size, self._text, self._colour = size, "", colour
        self.node: Node = parent.attach_new_node(self._text_node)
        self.node.set_shader(glyph_shader(halo, is_clipped(parent)))
        self.node.set_scale(size)
        self.node.set_color_scale(colour)
        move(self.node, place[0], place[1] - _HALF_CAPITAL * size)
        self.set(text)

    @property
    def width(self) -> float:
        # Panda3D leaves the width of text that was never set undefined.
        return self._text_node.get_width() * self._size if self._text else 0.0

    @property
    def height(self) -> float:
        return self._text_node.get_num_rows() * LINE_HEIGHT * self._size

    def set(self, text: str, colour: Colour | None = None) -> None:
        if text != self._text:
            if not (text.isascii() and self._text.isascii()):
                self._text_node.font = _font(font_for(text, self._face), self._halo)
            self._text = text
            self._text_node.set_wtext(self._shortened(_printable(text)))
        if colour and colour != self._colour:
            self._colour = colour
            self.node.set_color_scale(colour)

    def _shortened(self, text: str) -> str:
        if not self._longest:
            return text
        text = text.replace("\n", " ")
        if self._text_node.calc_width(text) <= self._longest:
            return text
        while text and self._text_node.calc_width(f"{text}…") > self._longest:
            text = text[:-1]
        return f"{text}…"


def wrapped_lines(text: str, size: float, width: float) -> list[str]:
    """As a `Label` with `wrap` breaks it."""
    layout = TextNode("layout")
    layout.font, layout.wordwrap = _font(font_for(text, _REGULAR), False), width / size
    layout.set_wtext(_printable(text))
    return layout.get_wordwrapped_wtext().split("\n")


def size_to_fit(text: str, size: float, width: float) -> float:
    """For a `Label` of one line, which is better a little smaller than cut short."""
    layout = TextNode("layout")
    layout.font = _font(font_for(text, _BOLD), False)
    return max(
        min(size, 0.99 * width / max(layout.calc_width(_printable(text)), 1.0)), _SMALLEST_SHARE * size
    )


def keyed_line(
    parent: Node, template: str, keys: KeyNames, size: float, colour: Colour = WHITE
) -> tuple[Node, float]:
    """A line in which each `{action}` is drawn as its key, and the line's width. It starts at the origin."""
    line, caps, x = group(parent), Sketch(), 0.0
    behind = group(line)
    for words, action, _, _ in Formatter().parse(template):
        if words.strip():
            x += Label(line, (x, 0.0), size, words.strip(), colour, "left").width + 0.4 * size
        if action and keys[action]:
            name = Label(line, (0.0, 0.0), 0.85 * size, keys[action], INK)
            width = max(name.width + 0.7 * size, 1.25 * size)
            name.node.set_x(x + 0.5 * width)
            caps.box((x + 0.5 * width, 0.0), width, 1.25 * size, faded(WHITE, 0.92), 0.22 * size)
            x += width + 0.4 * size
    caps.attach(behind)
    return line, x - 0.4 * size


def literal(text: str) -> str:
    """A mission's own words, for a `keyed_line` that must not take their braces for keys."""
    return text.replace("{", "{{").replace("}", "}}")


def glyph_shader(halo: bool, clipped: bool = False) -> Shader:
    """For a texture of coverage, whose red also holds its brightness if it has a `halo`."""
    return canvas_shader(_VERTEX, _FRAGMENT.replace("SHADE", "glyph.r" if halo else "1.0"), clipped)


def printing_shader(paper: tuple[float, float, float]) -> Shader:
    """For a label with a `halo`, which it makes the colour of the paper."""
    share = "clamp(1.0 - (1.0 - glyph.r) / max(glyph.a, 1e-3), 0.0, 1.0)"
    ink = f"mix(vec3{paper}, colour.rgb, {share}) / max(colour.rgb, 1e-3)"
    return canvas_shader(_VERTEX, _FRAGMENT.replace("SHADE", ink))


def _printable(text: str) -> str:
    """Panda3D reads some control characters as markup, and a mission's own words must stay words."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


@cache
def _font(file: str, halo: bool) -> DynamicTextFont:
    # A letter that the font lacks is drawn as a box, and needs no line in the terminal too.
    Notify.ptr().get_category(":text").severity = NS_error
    font = DynamicTextFont(Filename.from_os_specific(file))
    font.pixels_per_unit = 96
    font.set_page_size(1024, 1024)
    font.texture_margin = 10
    font.line_height = LINE_HEIGHT
    font.minfilter = SamplerState.FT_linear_mipmap_linear
    if halo:
        font.set_outline((0.0, 0.0, 0.0, 0.9), 1.3, 0.3)
    elif file in (_REGULAR, _BOLD):
        # Or else the first radio call would spend milliseconds of a frame on drawing its letters.
        for letter in ascii_letters + digits + punctuation:
            font.get_glyph(ord(letter))
    return font
