"""Where an unguided round would come down, in 3D and on the map."""

from rotorwash.view.advice.miss import miss_of
from rotorwash.view.drawing.canvas import Node, group, move, reveal
from rotorwash.view.drawing.palette import CAUTION, MOTION, WHITE
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.knowledge import Knowledge


class ImpactRing:
    """White with no target, green when the round would reach it, and amber and crossed when it would not."""

    def __init__(self, parent: Node, radius: float) -> None:
        self._node, arm = group(parent), 0.7 * radius
        Sketch(halo=True).circle((0, 0), radius, WHITE, outline=1.8).circle((0, 0), 1.2).attach(self._node)
        cross = Sketch(halo=True).line([(-arm, -arm), (arm, arm)]).line([(-arm, arm), (arm, -arm)])
        self._cross = cross.attach(self._node)
        self._way = Label(self._node, (0, radius + 19.0), 13, halo=True)
        self._verdict: tuple[object, ...] = ()

    def update(self, known: Knowledge, place: Point | None) -> None:
        reveal(self._node, place)
        if not place:
            return
        move(self._node, *place)
        is_aimed = known.target is not None and known.target.is_hostile
        miss = miss_of(known) if is_aimed else None
        if self._verdict != (verdict := (is_aimed, miss and miss.way)):
            self._verdict = verdict
            self._node.set_color_scale(CAUTION if miss else MOTION if is_aimed else WHITE)
            reveal(self._cross, miss)
            self._way.set(miss.way.upper() if miss else "")
