"""The player's shadow: the aircraft is drawn once more as the sun sees it, and the ground looks that up."""

from typing import Any

from panda3d.core import (
    Camera,
    FrameBufferProperties,
    LVector3f,
    NodePath,
    OrthographicLens,
    PandaNode,
    SamplerState,
)

from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.display import Display
from rotorwash.view.scene.ground.shadow import SHADOW_RANGE_M, Patch, shadow_patch
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.world3d.shaders import Uniform
from rotorwash.view.world3d.target import SUN_MASK, make_buffer


class Shadow:
    """Make it when `scene` has all its other shader inputs, because the caster's shaders need them too."""

    def __init__(
        self,
        display: Display,
        scene: "NodePath[Any]",
        ground: Ground,
        toward_light: Vec3,
        radius_m: float,
        size: int,
    ) -> None:
        pixels = FrameBufferProperties()
        pixels.set_rgb_color(True)
        pixels.set_rgba_bits(8, 8, 8, 8)
        self._buffer, picture = make_buffer(display, (size, size), pixels, sort=-20)
        self._buffer.set_clear_color_active(True)
        self._buffer.set_clear_color((0.0, 0.0, 0.0, 0.0))
        picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
        picture.minfilter = picture.magfilter = SamplerState.FT_linear

        self.casters: NodePath[PandaNode] = NodePath("casters")
        """What is under this node casts the shadow. Its origin is the aircraft's."""
        self.casters.set_state(scene.get_state())
        # The margin keeps the picture's border clear, and the border is what the rest of the world gets.
        width_m = 2.1 * radius_m
        lens = OrthographicLens()
        lens.set_film_size(width_m, width_m)
        lens.set_near_far(-width_m, width_m)
        sun = self.casters.attach_new_node(Camera("sun", lens))
        sun.node().set_camera_mask(SUN_MASK)
        sun.look_at(*(toward_light * -1.0))
        self._buffer.make_display_region().set_camera(sun)

        turn = sun.get_quat()
        scene.set_shader_inputs(
            shadow_picture=picture,
            shadow_right=LVector3f(turn.get_right()) / width_m,
            shadow_up=LVector3f(turn.get_up()) / width_m,
            shadow_range_m=SHADOW_RANGE_M,
        )
        self._ground, self._toward_light, self._radius_m = ground, toward_light, radius_m
        self._active, self._seen = True, False
        self._caster = Uniform(scene, "caster")

    def set_active(self, active: bool) -> None:
        self._active = active
        self._buffer.set_active(active and self._seen)

    @property
    def is_seen(self) -> bool:
        return self._seen

    def update(self, caster_m: Vec3, viewpoint: Viewpoint) -> Patch | None:
        """Returns the part of the screen that the shadow may fall in. With none, it is not drawn."""
        self._caster.set((*(caster_m - viewpoint.position_m), self._radius_m))
        patch = shadow_patch(self._ground, caster_m, self._radius_m, self._toward_light, viewpoint)
        self._seen = patch is not None
        self.set_active(self._active)
        return patch

    def close(self) -> None:
        self._buffer.get_engine().remove_window(self._buffer)
