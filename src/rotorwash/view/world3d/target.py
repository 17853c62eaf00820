"""The buffer that the world is drawn into, with reversed Z, and its copy onto the display."""

import math

from panda3d.core import (
    BitMask32,
    Camera,
    CardMaker,
    DepthTestAttrib,
    FrameBufferProperties,
    GraphicsBuffer,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    NodePath,
    OmniBoundingVolume,
    PandaNode,
    PerspectiveLens,
    RenderState,
    SamplerState,
    Texture,
    WindowProperties,
)

from rotorwash.view.display import Display, NoOpenGLError
from rotorwash.view.scene.daylight import Vision
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.world3d.shaders import NEAR_M, Shaders, Uniform

EYE_MASK, SUN_MASK = BitMask32.bit(0), BitMask32.bit(1)

_FARTHEST_M = 1e6
_GRAINS_A_SECOND = 30


def make_buffer(
    display: Display, size: tuple[int, int], pixels: FrameBufferProperties, sort: int
) -> tuple[GraphicsBuffer, Texture]:
    """An offscreen buffer that is drawn before the display, in order of `sort`, and its picture."""
    host = display.output
    flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_refuse_parasite | GraphicsPipe.BF_resizeable
    buffer = host.get_engine().make_output(
        host.get_pipe(), "world", sort, pixels, WindowProperties(size=size), flags, host.get_gsg(), host
    )
    if not isinstance(buffer, GraphicsBuffer):
        raise NoOpenGLError(f"OpenGL gave no buffer of {size[0]} by {size[1]} pixels for the 3D view")
    picture = Texture("picture")
    buffer.add_render_texture(picture, GraphicsOutput.RTM_bind_or_copy)
    return buffer, picture


class Target:
    """The camera stays at the origin of `scene`, so that single precision is enough on any theatre."""

    def __init__(self, display: Display, shaders: Shaders, samples: int) -> None:
        self._display, self._samples = display, samples
        self.scene: NodePath[PandaNode] = NodePath("world")
        self.camera = self.scene.attach_new_node(Camera("eye"))
        self.camera.node().set_camera_mask(EYE_MASK)
        self.camera.node().set_initial_state(
            RenderState.make(DepthTestAttrib.make(DepthTestAttrib.M_greater_equal))
        )
        self._optics = (0.0, 0.0)

        card = CardMaker("copy")
        card.set_frame_fullscreen_quad()
        copy = NodePath(card.generate())
        copy.node().set_bounds(OmniBoundingVolume())
        copy.node().set_final(True)
        self._copy, self._shaders = copy, shaders
        self.buffer = self._new_buffer(display.size)
        self._tube = Uniform(copy, "tube")
        self.see_with(Vision.EYES)
        copy.set_depth_test(False)
        copy.set_depth_write(False)
        self._region = display.output.make_display_region()
        self._region.set_sort(-10)
        self._region.set_camera(copy.attach_new_node(Camera("copy")))

    def set_active(self, active: bool) -> None:
        self.buffer.set_active(active)
        self._region.set_active(active)

    def see_with(self, vision: Vision) -> None:
        self._copy.set_shader(self._shaders.load("copy", vision.name))

    def aim(self, viewpoint: Viewpoint, scale: float, time_s: float) -> None:
        """`scale` is the share of the display's width and height to draw at."""
        width, height = self._display.size
        size = max(1, round(scale * width)), max(1, round(scale * height))
        if (self.buffer.get_x_size(), self.buffer.get_y_size()) != size:
            # One that was only resized would lose its format.
            self.buffer.get_engine().remove_window(self.buffer)
            self.buffer = self._new_buffer(size)
            self.buffer.set_active(self._region.is_active())
        self._tube.set((viewpoint.aspect, round(time_s * _GRAINS_A_SECOND) % 251, 0.0, 0.0))
        right, forward, up = viewpoint.axes
        self.camera.set_mat(LMatrix4f(*right, 0, *forward, 0, *up, 0, 0, 0, 0, 1))
        if self._optics != (optics := (viewpoint.focal_length, viewpoint.aspect)):
            self._optics = optics
            lens = PerspectiveLens()
            lens.set_film_size(2.0 * viewpoint.aspect, 2.0)
            lens.set_focal_length(viewpoint.focal_length)
            lens.set_near_far(NEAR_M, _FARTHEST_M)
            self.camera.node().set_cull_bounds(lens.make_bounds())
            lens.set_near_far(math.inf, NEAR_M)
            self.camera.node().set_lens(lens)

    def close(self) -> None:
        self._display.output.remove_display_region(self._region)
        self.buffer.get_engine().remove_window(self.buffer)

    def _new_buffer(self, size: tuple[int, int]) -> GraphicsBuffer:
        pixels = FrameBufferProperties()
        pixels.set_rgb_color(True)
        if self._display.in_software and not self._samples:
            # Asked for no size, Mesa gives the window's own format, which it copies three times as fast.
            pixels.set_color_bits(1)
            pixels.set_alpha_bits(1)
        else:
            pixels.set_rgba_bits(8, 8, 8, 8)
        pixels.set_depth_bits(32)
        pixels.set_float_depth(True)
        pixels.set_multisamples(self._samples)
        buffer, picture = make_buffer(self._display, size, pixels, sort=-10)
        buffer.set_clear_color_active(False)
        buffer.set_clear_depth_active(True)
        buffer.set_clear_depth(0.0)
        buffer.make_display_region().set_camera(self.camera)
        is_whole = size == self._display.size
        picture.minfilter = picture.magfilter = (
            SamplerState.FT_nearest if is_whole else SamplerState.FT_linear
        )
        picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
        self._copy.set_shader_input("picture", picture)
        return buffer
