"""The small marks on the 3D world: over wingmen, and over the nearest of all else that is known."""

import math
from collections.abc import Sequence

from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.view.drawing.canvas import Canvas, Node, group, move, reveal
from rotorwash.view.drawing.palette import CAUTION, FRIEND, SIDE_COLOURS
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.lead import wanted_entities
from rotorwash.view.scene.optics.viewpoint import Triple, Viewpoint
from rotorwash.view.seldom import between_decisions

_MOST_MARKS, _MARKS_APART = 20, 9.0
_FARTHEST_M, _ABOVE_M = 8000.0, 5.0


class ContactMarks:
    def __init__(self, canvas: Canvas, node: Node, objectives: Sequence[Objective]) -> None:
        self._canvas, self._node, self._objectives = canvas, node, objectives
        self.wanted: set[int] = set()
        """Those that count for an objective."""
        self._marks: dict[int, Node] = {}
        self._marked: set[int] = set()
        self._flying: list[int] = []
        self._grounded: list[Known] = []
        self._chosen_s, self._target, self._count = 0.0, NOBODY, 0
        self._choice_due, self._news_due = between_decisions(72, turn=1), between_decisions(36, turn=1)

    def update(self, known: Knowledge, viewpoint: Viewpoint) -> None:
        tick, target, count = known.frame.tick, known.gunnery.target, len(known.frame.battle.contacts)
        has_news = self._news_due.is_due(tick) and count != self._count
        if self._choice_due.is_due(tick) or has_news or target != self._target:
            self._chosen_s, self._target, self._count = known.frame.time_s, target, count
            self._choose(known, viewpoint)
        flying = list(filter(None, map(known.find, self._flying)))
        # What is on the ground keeps its course from one choice to the next.
        places_m = _over(flying, 0.0) + _over(self._grounded, known.frame.time_s - self._chosen_s)
        marked, half = set(), self._canvas.half_height
        for thing, place in zip(flying + self._grounded, viewpoint.project_all(places_m), strict=True):
            if place:
                move(self._marks[thing.entity], half * place[0], half * place[1] + 9.0)
                marked.add(thing.entity)
        for entity in marked ^ self._marked:
            reveal(self._marks[entity], entity in marked)
        self._marked = marked

    def _choose(self, known: Knowledge, viewpoint: Viewpoint) -> None:
        """Wingmen, and then the nearest of the rest, but none that would lie on another."""
        flight, unmarked = known.cast.flight, (PLAYER, known.gunnery.target)
        things = [each for each in known.all if not each.destroyed and each.entity not in unmarked]
        ranked = sorted(
            (thing.entity not in flight, not thing.in_sight, range_m, thing, place)
            for thing, place in zip(things, viewpoint.project_all(_over(things, 0.0)), strict=True)
            if place and (range_m := math.dist(thing.place_m, known.here_m)) < _FARTHEST_M
        )
        wanted = wanted_entities(self._objectives, known.frame)
        for entity in self._marks.keys() & (wanted ^ self.wanted):
            self._marks.pop(entity).remove_node()
            self._marked.discard(entity)
        self.wanted = wanted
        chosen: dict[Point, Known] = {}
        apart = _MARKS_APART / self._canvas.half_height
        for *_, thing, place in ranked:
            if len(chosen) < _MOST_MARKS and all(math.dist(place, other) > apart for other in chosen):
                chosen[place] = thing
                if thing.entity not in self._marks:
                    self._marks[thing.entity] = self._new_mark(thing, thing.entity in flight)
                self._marks[thing.entity].set_alpha_scale(1.0 if thing.in_sight else 0.45)
        self._flying = [each.entity for each in chosen.values() if each.look == "helicopter"]
        self._grounded = [each for each in chosen.values() if each.look != "helicopter"]

    def _new_mark(self, thing: Known, is_wingman: bool) -> Node:
        mark, sketch, colour = group(self._node), Sketch(halo=True), SIDE_COLOURS[thing.side]
        if is_wingman:
            sketch.line([(-5, 3), (0, -3), (5, 3)], FRIEND, 1.8)
            Label(mark, (0, 12), 14, str(thing.entity + 1), FRIEND, halo=True)
        elif thing.side is Side.ENEMY:
            sketch.diamond((0, 0), 5, colour, outline=1.8)
            if thing.entity in self.wanted:
                sketch.diamond((0, 0), 3.4, CAUTION)
        else:
            sketch.box((0, 0), 8, 8, colour, 4 if thing.side is Side.FRIENDLY else 0, outline=1.6)
        sketch.attach(mark)
        mark.hide()
        return mark


def _over(things: list[Known], later_s: float) -> list[Triple]:
    """Where each one's mark will be. One that is out of sight stays where it was last seen."""
    return [
        (x_m + east_mps * later_s * in_sight, y_m + north_mps * later_s * in_sight, z_m + _ABOVE_M)
        for _, _, _, _, (x_m, y_m, z_m), _, in_sight, _, (east_mps, north_mps) in things
    ]
