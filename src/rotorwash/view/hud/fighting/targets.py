"""What lies on the 3D world in a battle: the target, other contacts, wingmen and the impact point."""

import math

from rotorwash.base.vector import Vec3, into
from rotorwash.content.missions.cast import Side
from rotorwash.protocol.battle import Gate
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Box, Canvas, Node, cleared, group, move, reveal
from rotorwash.view.drawing.palette import FRIEND, MOTION, MUTED, SETTING, SIDE_COLOURS, pale
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import Label
from rotorwash.view.hud.fighting.impact import ImpactRing
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.scene.optics.viewpoint import Triple, Viewpoint
from rotorwash.view.seldom import between_decisions

_MOST_MARKS, _MARKS_APART = 20, 9.0
_CHOOSE_EVERY_TICKS = 60
_BETWEEN_DECISIONS = 6
"""Ticks. The simulation has most to do on those that divide by 12."""
_FARTHEST_MARK_M = 8000.0
_BOX, _SENSOR_BOX = 17.0, 44.0
_LOCK_STEPS = 48
# The arrow keeps to an oval that is clear of the instruments.
_OVAL = (230.0, 125.0)
_ABOVE_M = 5.0


class TargetMarks:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.node = node = group(canvas.root)
        self._small = group(node)
        self._marks: dict[int, Node] = {}
        self._marked: set[int] = set()
        self._chosen: list[int] = []
        self._chosen_at: tuple[int, ...] = ()
        self._read: dict[int, Known | None] = {}
        self._read_due = between_decisions()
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
        self._mark_others(known, viewpoint)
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
        seen = viewpoint.project(place_m)
        if not seen or abs(seen[0]) > viewpoint.aspect or abs(seen[1]) > 1.0:
            return None
        return seen[0] * self._canvas.half_height, seen[1] * self._canvas.half_height

    def _over(self, viewpoint: Viewpoint, place_m: Vec3) -> Point | None:
        x_m, y_m, z_m = place_m
        return self._on_canvas(viewpoint, (x_m, y_m, z_m + _ABOVE_M))

    def _mark_target(
        self, known: Knowledge, target: Known, viewpoint: Viewpoint, units: Units, half: float
    ) -> None:
        own, chain = known.gunnery, known.weapon
        is_locked = bool(chain and chain.guidance and own.gate == Gate.READY) or own.guiding_s > 0.0
        colour = MUTED if target.destroyed else MOTION if is_locked else SIDE_COLOURS[target.side]
        side = "" if target.side is Side.ENEMY else f" · {target.side.name.lower()}"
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

    def _mark_others(self, known: Knowledge, viewpoint: Viewpoint) -> None:
        moment = (
            (known.frame.tick + _BETWEEN_DECISIONS) // _CHOOSE_EVERY_TICKS,
            known.gunnery.target,
            len(known.frame.battle.contacts),
        )
        if moment != self._chosen_at:
            self._chosen_at, self._chosen = moment, self._choose(known, viewpoint)
        if self._read_due.is_due(known.frame.tick):
            self._read.clear()
        marked = set()
        for entity in self._chosen:
            # What is on the ground hardly moves in a tenth of a second.
            if is_read := entity not in self._read or entity < len(known.cast.flyers):
                self._read[entity] = known.things.get(entity)
            if not (thing := self._read[entity]) or not (place := self._over(viewpoint, thing.place_m)):
                continue
            if entity not in self._marks:
                self._marks[entity] = self._new_mark(thing, entity in known.cast.flight)
            move(self._marks[entity], place[0], place[1] + 9.0)
            if is_read or entity not in self._marked:
                self._marks[entity].set_alpha_scale(1.0 if thing.in_sight else 0.45)
            marked.add(entity)
        for entity in marked ^ self._marked:
            reveal(self._marks[entity], entity in marked)
        self._marked = marked

    def _choose(self, known: Knowledge, viewpoint: Viewpoint) -> list[int]:
        """Wingmen, and then the nearest of the rest, but none that would lie on another."""
        flight, unmarked = known.cast.flight, (PLAYER, known.gunnery.target)
        ranked = sorted(
            (thing.entity not in flight, not thing.in_sight, range_m, thing.entity, thing.place_m)
            for thing in known.all
            if not thing.destroyed
            and thing.entity not in unmarked
            and (range_m := math.dist(thing.place_m, known.here_m)) < _FARTHEST_MARK_M
        )
        chosen: dict[int, Point] = {}
        for _, _, _, entity, place_m in ranked:
            place = self._over(viewpoint, place_m)
            if place and all(math.dist(place, other) > _MARKS_APART for other in chosen.values()):
                chosen[entity] = place
            if len(chosen) == _MOST_MARKS:
                break
        return list(chosen)

    def _new_mark(self, thing: Known, is_wingman: bool) -> Node:
        mark, sketch, colour = group(self._small), Sketch(halo=True), SIDE_COLOURS[thing.side]
        if is_wingman:
            sketch.line([(-5, 3), (0, -3), (5, 3)], FRIEND, 1.8)
            Label(mark, (0, 12), 14, str(thing.entity + 1), FRIEND, halo=True)
        elif thing.side is Side.ENEMY:
            sketch.diamond((0, 0), 5, colour, outline=1.8)
        else:
            sketch.box((0, 0), 8, 8, colour, 4 if thing.side is Side.FRIENDLY else 0, outline=1.6)
        sketch.attach(mark)
        return mark
