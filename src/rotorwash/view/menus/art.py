"""Pictures on a canvas."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from panda3d.core import CardMaker, SamplerState, Texture
from PIL import Image

from rotorwash.view.drawing.canvas import Node, canvas_shader, is_clipped
from rotorwash.view.drawing.sketch import Point

_KEPT = 96
_VERTEX = """
uniform mat4 p3d_ModelMatrix;
in vec4 p3d_Vertex;
in vec2 p3d_MultiTexCoord0;
out vec4 places;

void main() {
    places = vec4(p3d_MultiTexCoord0, (p3d_ModelMatrix * p3d_Vertex).xz);
    gl_Position = vec4(places.zw / canvas.xy, 0.5, 1.0);
}
"""
_FRAGMENT = """
uniform sampler2D p3d_Texture0;
uniform vec4 p3d_ColorScale;
in vec4 places;
out vec4 result;

void main() {
    result = texture(p3d_Texture0, places.xy) * p3d_ColorScale;
    result.a *= unclipped(places.zw);
}
"""
_textures: OrderedDict[Hashable, Texture] = OrderedDict()


@dataclass(frozen=True)
class Art:
    """A picture that is made only when it is first drawn. Those with one `key` are the same."""

    key: Hashable
    make: Callable[[], Image.Image] = field(compare=False)

    def draw(self, parent: Node, centre: Point, width: float, height: float) -> Node:
        if self.key not in _textures:
            _textures[self.key] = texture_of(self.make())
            if len(_textures) > _KEPT:
                _textures.popitem(last=False)
        _textures.move_to_end(self.key)
        return draw_texture(parent, _textures[self.key], centre, width, height)


def texture_of(image: Image.Image) -> Texture:
    texture = Texture("art")
    texture.setup_2d_texture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(image.convert("RGBA").tobytes("raw", "BGRA", 0, -1))
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture


def draw_texture(parent: Node, texture: Texture, centre: Point, width: float, height: float) -> Node:
    card, (x, y) = CardMaker("art"), centre
    card.set_frame(x - 0.5 * width, x + 0.5 * width, y - 0.5 * height, y + 0.5 * height)
    node: Node = parent.attach_new_node(card.generate())
    node.set_shader(canvas_shader(_VERTEX, _FRAGMENT, is_clipped(parent)))
    node.set_texture(texture)
    return node
