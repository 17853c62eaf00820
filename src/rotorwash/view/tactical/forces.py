"""The map's units and contacts, with the rings of air defences and the player's own target and reach."""

import math
from collections.abc import Iterator

from rotorwash.content.missions.cast import Cast, Side, Unit
from rotorwash.protocol.messages import PLAYER
from rotorwash.view.hud.canvas import Node, group, move, reveal
from rotorwash.view.hud.palette import SETTING, SIDE_COLOURS, WARNING, WHITE, Colour, faded, pale
from rotorwash.view.hud.sketch import Point, Sketch, polar
from rotorwash.view.knowledge import Knowledge, Known, reach_m
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.tactical.icons import RADIUS, icon
from rotorwash.view.tactical.symbols import aim

_FADED_AFTER_S, _FAINTEST = 120.0, 0.4
_CLICK_RADIUS = 18.0
_MOST_RINGS = 12
# A rifle can be fired at a helicopter too, but a ring round every squad would hide those that matter.
_AIR_DEFENCES = ("missile_team", "towed_gun", "gun_vehicle", "missile_vehicle")
# Past this many metres to a unit the icons shrink, or a column would be one blot.
_FULL_SIZE_TO_M, _SMALLEST = 5.0, 0.6


def ring(colour: Colour, width: float, dashed: bool = False) -> Sketch:
    """Of radius 1. It is made of lines, since a hollow circle would cost every pixel inside it."""
    sketch = Sketch()
    for degrees in range(0, 360, 4):
        sketch.line([polar(degrees, 1.0), polar(degrees + (2.2 if dashed else 4), 1.0)], colour, width)
    return sketch


def air_defence_reach_m(cast: Cast, entity: int) -> float:
    """By its type's usual weapons, as an intelligence officer would draw it."""
    unit = cast.entities[entity]
    if not isinstance(unit, Unit) or not unit.vehicle or unit.vehicle.look not in _AIR_DEFENCES:
        return 0.0
    return max((reach_m(chain) for chain in unit.weapons if "air" in chain.weapon.against), default=0.0)


class Forces:
    """`under` and `over` are in units of the canvas, below and above the other marks."""

    def __init__(self, under: Node, over: Node, cast: Cast) -> None:
        self._cast = cast
        self._rings = [group(under) for _ in range(_MOST_RINGS)]
        danger = ring(faded(WARNING, 0.85), 1.6).attach(self._rings[0])
        for node in self._rings[1:]:
            danger.copy_to(node)
        self._reach = ring(SETTING, 1.8, dashed=True).attach(under)
        self._sight_line = Sketch().line([(0, 0), (0, 1)], SETTING, 1.5).attach(under)
        self._holder = group(over)
        self._target = Sketch(halo=True).brackets((0, 0), 17, 17, 7, WHITE, 2.2).attach(over)
        self._impact = Sketch(halo=True).circle((0, 0), 6, WHITE, 1.6).circle((0, 0), 1.2).attach(over)
        self._icons: dict[tuple[int, bool], Node] = {}
        self._drawn: set[tuple[int, bool]] = set()
        self.shown: list[tuple[Known, Point]] = []
        """All that is on the screen, but the player."""
        self.radius = RADIUS

    def update(self, known: Knowledge, chart: Chart, here: Point) -> None:
        things = known.things.values()
        self.shown = [
            (thing, place)
            for thing in things
            if thing.entity != PLAYER and chart.shows(place := chart.place(*thing.place_m[:2]))
        ]
        self._draw_icons(max(_SMALLEST, min(1.0, (_FULL_SIZE_TO_M / chart.unit_m) ** 0.35)))
        self._draw_rings(known, chart)
        target, chain, impact_m = (known.target, known.weapon, known.impact_m) if known else (None,) * 3
        for node, subject in ((self._target, target), (self._sight_line, target), (self._impact, impact_m)):
            reveal(node, subject)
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
        if impact_m:
            move(self._impact, *chart.place(impact_m.x, impact_m.y))

    def at(self, place: Point) -> Known | None:
        """The nearest within a click of this place. A live enemy is preferred to whatever lies on it."""
        near = [
            (not thing.is_hostile, math.dist(place, its), thing)
            for thing, its in self.shown
            if math.dist(place, its) < _CLICK_RADIUS
        ]
        return min(near)[2] if near else None

    def names(self, known: Knowledge) -> tuple[list[Name], list[Name]]:
        """Those of the target and the flight, and then those that give way to the route's."""
        first: list[Name] = []
        rest = []
        flight, target = self._cast.flight, known.gunnery.target if known else -1
        for thing, place in self.shown:
            name = Name(thing.name, place, self.radius, pale(SIDE_COLOURS[thing.side]), 13)
            if thing.entity == target:
                first.insert(0, name._replace(radius=22.0, colour=WHITE, size=14))
            elif thing.entity in flight:
                first.append(name._replace(radius=10.0))
            elif not thing.destroyed:
                rest.append((thing.look not in _AIR_DEFENCES, not thing.is_hostile, thing.entity, name))
        return first, [each[-1] for each in sorted(rest)]

    def _draw_icons(self, scale: float) -> None:
        self.radius, drawn = RADIUS * scale, set()
        for thing, place in self.shown:
            # The flight is drawn as aircraft.
            if thing.entity in self._cast.flight and not thing.destroyed:
                continue
            if (key := (thing.entity, thing.destroyed)) not in self._icons:
                picture = icon(thing.side, thing.look, thing.destroyed)
                self._icons[key] = picture.copy_to(self._holder, 0 if thing.destroyed else 1)
            node = self._icons[key]
            node.set_pos_hpr_scale(place[0], 0.0, place[1], 0.0, 0.0, 0.0, scale, scale, scale)
            fresh = (
                1.0 if thing.in_sight else 0.8 - (0.8 - _FAINTEST) * min(thing.age_s / _FADED_AFTER_S, 1.0)
            )
            node.set_alpha_scale(0.7 if thing.destroyed else round(fresh, 2))
            drawn.add(key)
        for key in drawn ^ self._drawn:
            reveal(self._icons[key], key in drawn)
        self._drawn = drawn

    def _draw_rings(self, known: Knowledge, chart: Chart) -> None:
        """Those whose edge the player is nearest to."""
        defences = sorted(self._defences(known))
        for index, node in enumerate(self._rings):
            reveal(node, index < len(defences))
            if index < len(defences):
                _, radius_m, thing = defences[index]
                move(node, *chart.place(*thing.place_m[:2]))
                node.set_scale(radius_m / chart.unit_m)

    def _defences(self, known: Knowledge) -> Iterator[tuple[float, float, Known]]:
        for thing in known.things.values():
            is_armed = thing.side is Side.ENEMY and not thing.destroyed and thing.look in _AIR_DEFENCES
            if is_armed and (radius_m := air_defence_reach_m(self._cast, thing.entity)):
                yield math.dist(thing.place_m, known.here_m) - radius_m, radius_m, thing
