"""Pictures on a canvas."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from panda3d.core import CardMaker, SamplerState, Texture
from PIL import Image

from rotorwash.view.hud.canvas import Node, canvas_shader
from rotorwash.view.hud.sketch import Point

_KEPT = 96
_VERTEX = """
uniform mat4 p3d_ModelMatrix;
in vec4 p3d_Vertex;
in vec2 p3d_MultiTexCoord0;
out vec2 texel;

void main() {
    texel = p3d_MultiTexCoord0;
    gl_Position = vec4((p3d_ModelMatrix * p3d_Vertex).xz / canvas.xy, 0.5, 1.0);
}
"""
_FRAGMENT = """
uniform sampler2D p3d_Texture0;
uniform vec4 p3d_ColorScale;
in vec2 texel;
out vec4 result;

void main() { result = texture(p3d_Texture0, texel) * p3d_ColorScale; }
"""
_textures: OrderedDict[Hashable, Texture] = OrderedDict()


@dataclass(frozen=True)
class Art:
    """A picture that is made only when it is first drawn. Those with one `key` are the same."""

    key: Hashable
    make: Callable[[], Image.Image] = field(compare=False)

    def draw(self, parent: Node, centre: Point, width: float, height: float) -> Node:
        card, (x, y) = CardMaker("art"), centre
        card.set_frame(x - 0.5 * width, x + 0.5 * width, y - 0.5 * height, y + 0.5 * height)
        node: Node = parent.attach_new_node(card.generate())
        node.set_shader(canvas_shader(_VERTEX, _FRAGMENT))
        node.set_texture(self._texture())
        return node

    def _texture(self) -> Texture:
        if self.key not in _textures:
            image = self.make().convert("RGBA")
            _textures[self.key] = texture = Texture("art")
            texture.setup_2d_texture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba8)
            texture.set_ram_image(image.tobytes("raw", "BGRA", 0, -1))
            texture.minfilter = SamplerState.FT_linear_mipmap_linear
            texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
            if len(_textures) > _KEPT:
                _textures.popitem(last=False)
        _textures.move_to_end(self.key)
        return _textures[self.key]
