"""The window's first frame. It is drawn before the simulation, the canvas or their compiler is imported."""

from collections.abc import Iterator
from contextlib import contextmanager

import font_source_sans_pro
from panda3d.core import Camera, CardMaker, NodePath, OrthographicLens, SamplerState, Texture
from PIL import Image, ImageDraw, ImageFont

from rotorwash.view.display import Display

_GROUND, _ACCENT, _MUTED = (10, 15, 23), (92, 222, 255), (194, 209, 219)


@contextmanager
def splash(display: Display) -> Iterator[None]:
    """The picture stays in the window until the next frame is drawn."""
    picture, texture = _picture(display.size), Texture("splash")
    texture.setup_2d_texture(*picture.size, Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image_as(picture.tobytes("raw", "RGB", 0, -1), "RGB")
    texture.minfilter = SamplerState.FT_linear
    root, card, lens = NodePath("splash"), CardMaker("splash"), OrthographicLens()
    card.set_frame_fullscreen_quad()
    root.attach_new_node(card.generate()).set_texture(texture)
    lens.set_film_size(2, 2)
    lens.set_near_far(-1, 1)
    region = display.output.make_display_region()
    region.camera = root.attach_new_node(Camera("splash", lens))
    # A window shows a frame only when the next begins.
    for _ in range(2):
        display.base.graphics_engine.render_frame()
    try:
        yield
    finally:
        display.output.remove_display_region(region)


def _picture(size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGB", size, _GROUND)
    draw, x, y = ImageDraw.Draw(picture), size[0] // 2, size[1] // 2
    font = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
    draw.rectangle((x - 32, y - 66, x + 32, y - 62), _ACCENT)
    draw.text((x, y - 12), "Rotorwash", "white", ImageFont.truetype(font, 64), "mm")
    draw.text((x, y + 46), "Starting up…", _MUTED, ImageFont.truetype(font, 20), "mm")
    return picture
