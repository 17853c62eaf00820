"""The turntable, as a part that any scene can hold."""

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from rotorwash.content.models.model import Floats, Model
from rotorwash.view.display import Display
from rotorwash.view.preferences import Quality
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.presets import preset_for
from rotorwash.view.turntable.exhibit import Exhibit, Turning
from rotorwash.view.turntable.motion import FOCAL_LENGTH, TURN_RADPS, Area, Clock, Orbit
from rotorwash.view.turntable.studio import Studio
from rotorwash.view.world3d.models import BLENDED, matrix_of, model_node

_RINGS = 12
_WIDEST_BASE, _TALLEST = 0.8, 1.0
# The hall's door is behind the platform from the camera's first place. This shows the nose and the left side.
_FIRST_HEADING_DEG = -22.0


class Turntable:
    """Fills the display with the hall, under its 2D layers. A scene calls `advance` from its `change`."""

    def __init__(self, display: Display, quality: Quality | None = None) -> None:
        preset = preset_for(quality, in_a_software_window=display.is_software_window)
        self._display, self._studio, self._clock = display, Studio(display, preset), Clock()
        self.orbit = Orbit()
        self.area = Area()
        """The part of the window that the exhibit is framed in."""
        self._studio.stage.set_h(_FIRST_HEADING_DEG)
        self.root: NodePath[Any] = self._studio.stage.attach_new_node("root")
        """It turns, and all that is shown is under it."""
        self.shown: NodePath[Any] = self.root.attach_new_node("exhibit")
        """In the exhibit's own metres and axes."""
        self._rotors: list[tuple[NodePath[Any], Turning]] = []
        self._rings: Floats = np.array([(1.0, 0.0)])
        self._middle = 0.2

    @property
    def angle_rad(self) -> float:
        """Anticlockwise from above, from 0 up to 2π."""
        return self._clock.angle_rad(TURN_RADPS)

    def show(self, exhibit: Exhibit) -> None:
        """In place of the last, at the same angle. Whatever its size, it is scaled to fit the platform."""
        self.shown.get_children().detach()
        for model in exhibit.still:
            _attach(model, self.shown)
        self._rotors = []
        for rotor in exhibit.rotors:
            shaft = self.shown.attach_new_node("shaft")
            shaft.set_mat(matrix_of(rotor.shaft))
            self._rotors.append((_attach(rotor.blades, shaft), rotor))
        self.shown.set_p(math.degrees(exhibit.pitch_rad))
        places_m = exhibit.places_m() @ np.array(axes_at(0.0, exhibit.pitch_rad))
        least_m, most_m = places_m.min(axis=0), places_m.max(axis=0)
        foot_m = np.array([*(0.5 * (least_m + most_m))[:2], least_m[2]])
        radii_m, heights_m = np.linalg.norm((places_m - foot_m)[:, :2], axis=1), places_m[:, 2] - foot_m[2]
        scale = 1.0 / max(
            radii_m.max() / (1.0 if exhibit.rotors else _WIDEST_BASE), heights_m.max() / _TALLEST
        )
        self.shown.set_scale(scale)
        # A hair above the floor, which would otherwise fight with a flat base.
        self.shown.set_pos(*(-scale * foot_m + (0.0, 0.0, 0.0005)))
        # Most of a helicopter is well below its hub, and that is what a zoom should close on.
        self._middle = (0.36 if exhibit.rotors else 0.5) * scale * heights_m.max()
        self._rings = _swept(scale * radii_m, scale * heights_m) - (0.0, self._middle)

    def advance(self, elapsed_s: float) -> None:
        self._clock.advance(elapsed_s)
        self.root.set_h(math.degrees(self.angle_rad))
        heading_rad = self.angle_rad + math.radians(_FIRST_HEADING_DEG)
        self._studio.turn.set((math.sin(heading_rad), math.cos(heading_rad), 0.0, 0.0))
        for node, rotor in self._rotors:
            node.set_h(math.degrees(rotor.phase_rad + self._clock.angle_rad(rotor.rate_radps)))
        self._aim()

    def on_screen(self, place_m: tuple[float, float, float]) -> tuple[float, float]:
        """Where a point of the exhibit is drawn, in the shares of the window that an `Area` has."""
        seen = self._studio.camera.get_relative_point(self.shown, place_m)
        x, y, _, w = self._studio.lens.get_projection_mat().xform((seen.x, seen.y, seen.z, 1.0))
        return 0.5 + 0.5 * x / w, 0.5 + 0.5 * y / w

    def set_active(self, active: bool) -> None:
        """While it is not active it draws nothing and costs nothing."""
        self._studio.set_active(active)

    def close(self) -> None:
        self._studio.close()

    def _aim(self) -> None:
        self._studio.fit_window()
        (width, height), orbit, area = self._display.size, self.orbit, self.area
        aspect, level = width / height, math.cos(orbit.elevation_rad)
        distance = orbit.fitting_distance(self._rings, area, aspect)
        camera, lens = self._studio.camera, self._studio.lens
        toward = level * math.sin(orbit.bearing_rad), level * math.cos(orbit.bearing_rad)
        camera.set_pos(
            *(distance * np.array([*toward, math.sin(orbit.elevation_rad)]) + (0, 0, self._middle))
        )
        camera.look_at(0.0, 0.0, self._middle)
        lens.set_film_size(2.0 * aspect, 2.0)
        # It zooms with the lens, and so never ends up inside the exhibit.
        lens.set_focal_length(FOCAL_LENGTH / orbit.range)
        lens.set_film_offset(aspect * (1.0 - area.left - area.right), 1.0 - area.bottom - area.top)
        lens.set_near_far(0.15 * distance, distance + 60.0)


def _attach(model: Model, parent: "NodePath[Any]") -> "NodePath[Any]":
    node = model_node(model).copy_to(parent)
    for blended in node.find_all_matches(BLENDED):
        blended.set_transparency(TransparencyAttrib.M_alpha)
        blended.set_depth_write(False)
    return node


def _swept(radii: Floats, heights: Floats) -> Floats:
    """The radius and the height of a few rings that hold all these points between them, as they turn."""
    step = max(heights.max(), 1e-9) / _RINGS
    widest = np.zeros(_RINGS + 1)
    for rounded in (np.floor, np.ceil):
        np.maximum.at(widest, np.clip(rounded(heights / step), 0, _RINGS).astype(int), radii)
    return np.column_stack([widest, step * np.arange(_RINGS + 1)])
