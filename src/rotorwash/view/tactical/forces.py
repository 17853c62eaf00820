"""The map's units and contacts, with the rings of air defences and the player's own target and reach."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rotorwash.content.missions.cast import Cast, Side, Unit
from rotorwash.content.missions.objectives import Objective
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.view.drawing.canvas import Node, group, move, reveal
from rotorwash.view.drawing.palette import SIDE_COLOURS, WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.hud.fighting.impact import ImpactRing
from rotorwash.view.knowledge import Knowledge, Known, reach_m
from rotorwash.view.lead import wanted_entities
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.tactical.clumps import AIR_DEFENCES, Clump, join, of_each_side, of_like_things
from rotorwash.view.tactical.icons import RADIUS, icon
from rotorwash.view.tactical.inks import BLACK, BLUE, RED
from rotorwash.view.tactical.symbols import aim

_FADED_AFTER_S, _FAINTEST = 120.0, 0.5
_CLICK_RADIUS = 18.0
_IN_COMPANY, _NAMED_TOGETHER, _TARGET_RADIUS = 40.0, 90.0, 19.0
_MOST_RINGS = 12
_ONE_FOR_A_SIDE_FROM_M = 15.0
"""Metres to a unit, past which even unlike things share a symbol."""
_NUMBERED = re.compile(r" \d+$")


def ring(colour: Colour, width: float, dashed: bool = False) -> Sketch:
    """Of radius 1. It is made of lines, since a hollow circle would cost every pixel inside it."""
    sketch = Sketch()
    for degrees in range(0, 360, 4):
        sketch.line([polar(degrees, 1.0), polar(degrees + (2.2 if dashed else 4), 1.0)], colour, width)
    return sketch


def air_defence_reach_m(cast: Cast, entity: int) -> float:
    """By its type's usual weapons, as an intelligence officer would draw it."""
    unit = cast.entities[entity]
    if not isinstance(unit, Unit) or not unit.vehicle or unit.vehicle.look not in AIR_DEFENCES:
        return 0.0
    return max((reach_m(chain) for chain in unit.weapons if "air" in chain.weapon.against), default=0.0)


class Forces:
    """`under` and `over` are in units of the canvas, below and above the other marks."""

    def __init__(self, under: Node, over: Node, cast: Cast, objectives: Sequence[Objective]) -> None:
        self._cast, self._objectives = cast, objectives
        self._ringed = group(under)
        self._rings = [group(self._ringed) for _ in range(_MOST_RINGS)]
        danger = ring(faded(RED, 0.85), 1.5).attach(self._rings[0])
        for node in self._rings[1:]:
            danger.copy_to(node)
        self._reach = ring(BLUE, 1.5, dashed=True).attach(under)
        self._sight_line = Sketch().line([(0, 0), (0, 1)], BLUE, 1.3).attach(under)
        self._holder = group(over)
        self._target = Sketch().brackets((0, 0), 17, 17, 7, BLACK, 2.4).attach(over)
        self._impact = ImpactRing(over, 6.0)
        self._icons: dict[tuple[int, bool, bool, bool], Node] = {}
        self._drawn: set[tuple[int, bool, bool, bool]] = set()
        self._shown: list[tuple[Known, Point]] = []
        """All that is on the screen, but the player."""
        self._clumps: list[Clump] = []
        self.symbols: list[Clump] = []
        """The clumps are named, and these are drawn. From afar there are fewer."""
        self._here = self._shift = (0.0, 0.0)
        self._flying: dict[int, Node] = {}
        self.radius = RADIUS

    def arrange(self, known: Knowledge, chart: Chart, here: Point) -> None:
        things, self._here = known.all, here
        self._shown = [
            (thing, place)
            for thing in things
            if thing.entity != PLAYER and chart.shows(place := chart.place(*thing.place_m[:2]))
        ]
        self.radius = RADIUS * chart.symbol_scale
        apart = {*self._cast.flight, known.gunnery.target if known else NOBODY}
        self._clumps = self.symbols = of_like_things(self._shown, apart, self.radius)
        if chart.unit_m > _ONE_FOR_A_SIDE_FROM_M:
            self.symbols = of_each_side(self._clumps, apart, self.radius)
        self._draw_icons(wanted_entities(self._objectives, known.frame))
        self._draw_rings(known, chart)

    def follow(self, known: Knowledge, chart: Chart, arranged: Chart, here: Point) -> None:
        """Slide what was `arranged` with the ground, and move the few things that are quick."""
        self._shift = chart.shift_from(arranged)
        move(self._holder, *self._shift)
        move(self._ringed, *self._shift)
        for entity, node in self._flying.items():
            if thing := known.find(entity):
                move(node, *arranged.place(*thing.place_m[:2]))
        target, chain, impact_m = (known.target, known.weapon, known.impact_m) if known else (None,) * 3
        reveal(self._target, target)
        reveal(self._sight_line, target)
        reveal(self._reach, chain and known.now.alive)
        if chain:
            move(self._reach, *here)
            self._reach.set_scale(max(reach_m(chain), 1.0) / chart.unit_m)
        if target:
            x, y = chart.place(*target.place_m[:2])
            move(self._target, x, y)
            move(self._sight_line, *here)
            aim(self._sight_line, x - here[0], y - here[1])
            self._sight_line.set_alpha_scale(1.0 if known.gunnery.target_in_sight else 0.35)
        self._impact.update(known, chart.place(impact_m.x, impact_m.y) if impact_m else None)

    def at(self, place: Point) -> Known | None:
        """The nearest within a click of this place. A live enemy is preferred to whatever lies on it."""
        place = place[0] - self._shift[0], place[1] - self._shift[1]
        near = [
            (not thing.is_hostile, math.dist(place, its), thing)
            for thing, its in self._shown
            if math.dist(place, its) < _CLICK_RADIUS
        ]
        return min(near)[2] if near else None

    def names(self, known: Knowledge) -> tuple[list[Name], list[Name], list[Name]]:
        """Those of the target and the flight, of the enemy with the gravest first, and of the rest."""
        first: list[Name] = []
        companies: defaultdict[tuple[Side, str], list[Clump]] = defaultdict(list)
        for clump in self._slid(self._clumps):
            thing, place, _ = clump
            if thing.entity == known.gunnery.target:
                first.insert(0, Name(thing.name, place, _TARGET_RADIUS, WHITE, 14, is_vital=True))
            elif thing.entity in self._cast.flight:
                # Those in formation with the player need no name to be found.
                if math.dist(place, self._here) > _IN_COMPANY:
                    first.append(Name(thing.name, place, self.radius, SIDE_COLOURS[thing.side], 13))
            elif not thing.destroyed:
                join(companies[thing.side, _NUMBERED.sub("", thing.name)], clump, _NAMED_TOGETHER)
        ranked = sorted(
            (
                thing.look not in AIR_DEFENCES,
                -count,
                thing.entity,
                side,
                f"{stem} ×{count}" if count > 1 else thing.name,
                place,
            )
            for (side, stem), clumps in companies.items()
            for thing, place, count in clumps
        )
        enemies: list[Name] = []
        others: list[Name] = []
        for *_, side, text, place in ranked:
            name = Name(text, place, self.radius, SIDE_COLOURS[side], 13)
            (enemies if side is Side.ENEMY else others).append(name)
        return first, enemies, others

    @property
    def marks(self) -> list[tuple[Point, float]]:
        return [
            (clump.place, self.radius * (0.6 if clump.thing.destroyed else 1.0))
            for clump in self._slid(self.symbols)
        ]

    def _slid(self, clumps: list[Clump]) -> list[Clump]:
        across, up = self._shift
        return [Clump(thing, (x + across, y + up), members) for thing, (x, y), members in clumps]

    def _draw_icons(self, wanted: set[int]) -> None:
        scale, drawn, self._flying = self.radius / RADIUS, set(), {}
        for thing, place, members in self.symbols:
            # The flight is drawn as aircraft.
            if thing.entity in self._cast.flight and not thing.destroyed:
                continue
            style = thing.destroyed, members > 1, thing.entity in wanted
            if (key := (thing.entity, *style)) not in self._icons:
                picture = icon(thing.side, thing.look, *style)
                self._icons[key] = picture.copy_to(self._holder, 0 if thing.destroyed else 1)
            node = self._icons[key]
            node.set_pos_hpr_scale(place[0], 0.0, place[1], 0.0, 0.0, 0.0, scale, scale, scale)
            fresh = (
                1.0 if thing.in_sight else 0.8 - (0.8 - _FAINTEST) * min(thing.age_s / _FADED_AFTER_S, 1.0)
            )
            node.set_alpha_scale(0.7 if thing.destroyed else round(fresh, 2))
            drawn.add(key)
            if thing.look == "helicopter" and not thing.destroyed:
                self._flying[thing.entity] = node
        for key in drawn ^ self._drawn:
            reveal(self._icons[key], key in drawn)
        self._drawn = drawn

    def _draw_rings(self, known: Knowledge, chart: Chart) -> None:
        """Those whose edge is nearest to the player. A battery has one ring, and not one for each gun."""
        rings: list[tuple[Point, float]] = []
        for _, radius_m, thing in sorted(self._defences(known)):
            at_m = thing.place_m[:2]
            if all(
                math.dist(at_m, other_m) + abs(radius_m - its_m) > 0.1 * radius_m for other_m, its_m in rings
            ):
                rings.append((at_m, radius_m))
        for index, node in enumerate(self._rings):
            reveal(node, index < len(rings))
            if index < len(rings):
                move(node, *chart.place(*rings[index][0]))
                node.set_scale(rings[index][1] / chart.unit_m)

    def _defences(self, known: Knowledge) -> Iterator[tuple[float, float, Known]]:
        for thing in known.all:
            is_armed = thing.side is Side.ENEMY and not thing.destroyed and thing.look in AIR_DEFENCES
            if is_armed and (radius_m := air_defence_reach_m(self._cast, thing.entity)):
                yield abs(math.dist(thing.place_m, known.here_m) - radius_m), radius_m, thing
