"""The 3D view on a small display, with its depth read back."""

import numpy as np
from panda3d.core import GraphicsOutput, Texture
from posed import posed

from rotorwash.view.preferences import Quality
from rotorwash.view.world3d.shaders import NEAR_M
from rotorwash.view.world3d.world import World3D

BARE = "[scenery]\nwooded = 0\nsettled = 0\nhedged = 0\n"
WIDTH, HEIGHT = 400, 240
# The part of the cockpit's view that has no rotor in it. The cockpit itself is left out.
WINDSCREEN = np.s_[60:190, 60:340]


class Studio:
    def __init__(self, display, scenario):
        self.display, self.scenario = display, scenario
        self.world = World3D(display, scenario, Quality.LOW)
        self.world.outlook.inside.stash()
        self._depth = Texture()

    def picture(self, camera, *place, **more):
        return self.shown(posed(self.scenario, *place, **more), camera)

    def shown(self, frame, camera="cockpit", blend=1.0):
        self.viewpoint = self.world.update(frame, blend, 0.02, camera)
        # The buffer is a new one after each change of size.
        if (buffer := self.world._target.buffer).count_textures() == 1:
            buffer.add_render_texture(self._depth, GraphicsOutput.RTM_copy_ram, GraphicsOutput.RTP_depth)
        return np.asarray(self.display.screenshot()).astype(int)

    def nearness(self):
        """One over each pixel's distance along the camera's axis, from the top row down. The sky's is 0."""
        return np.frombuffer(self._depth.get_ram_image(), "f4").reshape(HEIGHT, WIDTH)[::-1] / NEAR_M

    def points_m(self):
        """Where in the world each pixel of the windscreen lies."""
        up, right = np.mgrid[HEIGHT - 1 : -HEIGHT : -2, 1 - WIDTH : WIDTH : 2] / HEIGHT
        rays = np.stack([right, np.full_like(up, self.viewpoint.focal_length), up], axis=-1)[WINDSCREEN]
        offsets_m = rays / (self.viewpoint.focal_length * self.nearness()[WINDSCREEN][..., None])
        return (offsets_m @ np.array(self.viewpoint.axes) + self.viewpoint.position_m).reshape(-1, 3)

    def pixel_of(self, point_m):
        right, up = self.viewpoint.project(point_m)
        return round(0.5 * HEIGHT * (1 - up)), round(0.5 * (WIDTH + HEIGHT * right))
