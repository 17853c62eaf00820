"""What lies on the 3D world in a battle: the target, other contacts, wingmen and the impact point."""

import math
from collections.abc import Sequence

from rotorwash.base.vector import Vec3, into
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.protocol.battle import Gate
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Box, Canvas, cleared, group, move, reveal
from rotorwash.view.drawing.palette import MOTION, MUTED, SETTING, SIDE_COLOURS, pale
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import Label
from rotorwash.view.hud.fighting.contacts import ContactMarks
from rotorwash.view.hud.fighting.impact import ImpactRing
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.scene.optics.viewpoint import Triple, Viewpoint

_BOX, _SENSOR_BOX = 17.0, 44.0
_LOCK_STEPS = 48
# The arrow keeps to an oval that is clear of the instruments.
_OVAL = (230.0, 125.0)


class TargetMarks:
    def __init__(self, canvas: Canvas, objectives: Sequence[Objective]) -> None:
        self._canvas = canvas
        self.node = node = group(canvas.root)
        self._others = ContactMarks(canvas, group(node), objectives)
        self._target = group(node)
        self._box, self._arrow, self._words = (group(self._target) for _ in range(3))
        self._box_shown: tuple[object, ...] = ()
        Sketch(halo=True).pointer((0, 12), 0, 22).attach(self._arrow)
        self._name = Label(self._words, (0, 0), 15, halo=True, width=220)
        self._range = Label(self._words, (0, -17), 15, halo=True)
        self._impact = ImpactRing(node, 10.0)
        self.box: Box | None = None
        """What the target's mark and words cover, while it is in the picture."""

    def update(self, known: Knowledge, viewpoint: Viewpoint, units: Units, magnified: bool) -> None:
        self._others.update(known, viewpoint)
        # The reticle gives the range more finely.
        reveal(self._range.node, not magnified)
        impact = self._on_canvas(viewpoint, known.impact_m) if known.impact_m else None
        self._impact.update(known, impact)
        self.box = None
        reveal(self._target, target := known.target)
        if target:
            self._mark_target(known, target, viewpoint, units, _SENSOR_BOX if magnified else _BOX)

    def _on_canvas(self, viewpoint: Viewpoint, place_m: Triple) -> Point | None:
        """None if it is out of the picture."""
        (seen,) = viewpoint.project_all([place_m])
        return seen and (seen[0] * self._canvas.half_height, seen[1] * self._canvas.half_height)

    def _mark_target(
        self, known: Knowledge, target: Known, viewpoint: Viewpoint, units: Units, half: float
    ) -> None:
        own, chain = known.gunnery, known.weapon
        is_locked = bool(chain and chain.guidance and own.gate == Gate.READY) or own.guiding_s > 0.0
        colour = MUTED if target.destroyed else MOTION if is_locked else SIDE_COLOURS[target.side]
        side = "" if target.side is Side.ENEMY else f" · {target.side.name.lower()}"
        side = " · objective" if target.entity in self._others.wanted and not target.destroyed else side
        self._name.set(target.name + side, pale(colour))
        range_m = own.range_m if own.range_m > 0.5 * units.far.si else round(own.range_m, -1)
        self._range.set("destroyed" if target.destroyed else units.distance(range_m))
        place_m = Vec3(own.sight_x_m, own.sight_y_m, own.sight_z_m)
        place = self._on_canvas(viewpoint, place_m)
        reveal(self._box, place)
        reveal(self._arrow, not place)
        if not place:
            right, ahead, up = into(viewpoint.axes, place_m - viewpoint.position_m)
            # What is behind is reached by turning, not by looking up or down.
            towards_deg = math.degrees(math.atan2(right, up if ahead > 0.0 else 0.0))
            x, y = polar(towards_deg, 1.0)
            move(self._target, x * _OVAL[0], y * _OVAL[1] + 20.0)
            move(self._words, 0.0, -26.0)
            self._arrow.set_r(towards_deg)
            self._arrow.set_color_scale(colour)
            return
        move(self._target, *place)
        self.box = place[0], place[1] - 14.0, max(half + 8.0, 0.5 * self._name.width), half + 22.0
        lock = _LOCK_STEPS if is_locked else round(own.lock * _LOCK_STEPS) if chain and chain.guidance else 0
        lock = 0 if target.destroyed else lock
        move(self._words, 0.0, -half * (1.7 if lock else 1.0) - 13.0)
        if (shown := (own.target_in_sight, colour, half, lock)) == self._box_shown:
            return
        self._box_shown, box = shown, Sketch(halo=True)
        if own.target_in_sight:
            box.box((0, 0), 2 * half, 2 * half, colour, 1, outline=2)
        else:
            box.brackets((0, 0), half, half, 0.45 * half, colour, 1.6)
        arc = [polar(360.0 * step / _LOCK_STEPS, 1.7 * half) for step in range(lock + 1)]
        box.line(arc, MOTION if is_locked else SETTING, 2.6).attach(cleared(self._box))
