"""A mission's places, resolved to metres on its theatre and checked against it."""

import math
from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from rotorwash.base.errors import quoted
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.helipads import places_named_in
from rotorwash.content.missions.places import Area, Places, Point, distance_m, honeycomb
from rotorwash.content.missions.reader import MissionReader, Named, folded
from rotorwash.content.missions.spec import MissionSpec, Way
from rotorwash.content.missions.terms import Side, side_called

PARKING_M = 70.0
"""Between the spots of aircraft that share a pad."""
_BEYOND_A_SPOT_M = 35.0
_WHOLE_FLIGHT = 5


class Pad(NamedTuple):
    name: str
    x_m: float
    y_m: float
    radius_m: float
    rearms: bool = False
    """A base or a forward point, which rearms and refuels the aircraft of its side."""
    side: Side = Side.FRIENDLY
    room_m: float = 0.0
    """The radius that is level and clear of trees, where several aircraft need more than the pad."""
    is_hospital: bool = False


class Waypoint(NamedTuple):
    """A point of the route, with the speed and the height above the ground to fly to it at."""

    name: str
    x_m: float
    y_m: float
    radius_m: float
    speed_mps: float
    height_m: float


class Plan(NamedTuple):
    pads: tuple[Pad, ...]
    start_x_m: float
    start_y_m: float
    route: tuple[Waypoint, ...]
    """The last point is the pad to land on."""
    zones: tuple[Area, ...] = ()

    @property
    def points_m(self) -> list[tuple[float, float]]:
        """The start, and then each point of the route."""
        return [(self.start_x_m, self.start_y_m), *((point.x_m, point.y_m) for point in self.route)]

    @property
    def distances_m(self) -> list[float]:
        """How far along the route each of `points_m` is."""
        return [0.0, *accumulate(math.dist(*leg) for leg in pairwise(self.points_m))]

    @property
    def length_m(self) -> float:
        return self.distances_m[-1]


class Survey:
    """Reads every named place. Faults are noted in the reader, and the plan is of use only without them."""

    def __init__(
        self, spec: MissionSpec, helipads: list[Area], places: Places, reader: MissionReader
    ) -> None:
        self._spec, self._reader, self.places = spec, reader, places
        self.pads: Named[Pad] = Named(reader, "pad")
        self.routes: Named[tuple[Waypoint, ...]] = Named(reader, "route")
        borrowed = self._helipads(helipads)
        zones, pads = self._zones(), (*self._pads(), *borrowed)
        if not pads and not helipads:
            reader.lacks(("pads",), "missing; give at least one, as the theatre has no helipad")
        self.pads.is_whole &= reader.is_sound(("pads",))
        places.named.is_whole &= reader.is_sound(("pads",)) and reader.is_sound(("zones",))
        self.routes.is_whole = reader.is_sound(("routes",))
        waypoints = self._waypoints(spec.route, ("route",), "Waypoint")
        for index, route in enumerate(spec.routes):
            if not route.waypoints:
                reader.lacks(("routes", index), "give it `waypoints`, a list of places")
            points = self._waypoints(route, ("routes", index), route.name)
            self.routes.add(route.name, points, ("routes", index, "name"))
        self.plan = Plan(pads, *self._start(), (*waypoints, self._landing()), zones)

    def pad(self, name: str, path: KeyPath) -> Pad:
        return self.pads.find(name, path) or Pad("", 0.0, 0.0, 20.0)

    def _helipads(self, helipads: list[Area]) -> list[Pad]:
        """Only those that it names join the mission. A place of its own keeps its name."""
        spec, pads = self._spec, list[Pad]()
        named, users = places_named_in(spec), _most_aircraft_by_pad(spec)
        waypoints = (each for way in (spec.route, *spec.routes) for each in way.waypoints)
        own_pads = {folded(each.name) for each in spec.pads}
        others = {folded(each.name) for each in spec.zones} | {folded(each.name or "") for each in waypoints}
        for each in helipads:
            if (name := folded(each.name)) not in own_pads and name not in self.pads:
                pad = Pad(*each, room_m=room_for(users[name]))
                self.pads.add(each.name, pad)
                if name not in others:
                    self.places.named.add(each.name, each._replace(radius_m=max(pad.radius_m, pad.room_m)))
                pads += [pad] * bool(users[name] or name in named - others)
        return pads

    def _zones(self) -> tuple[Area, ...]:
        zones = []
        for index, zone in enumerate(self._spec.zones):
            zones.append(Area(zone.name, *self.places.metres(zone, ("zones", index)), zone.radius_m))
            self.places.named.add(zone.name, zones[-1], ("zones", index, "name"))
        return tuple(zones)

    def _pads(self) -> tuple[Pad, ...]:
        pads, users = [], _most_aircraft_by_pad(self._spec)
        for index, each in enumerate(self._spec.pads):
            rearms = each.kind != "pad"
            room_m = room_for(max(users[folded(each.name)], _WHOLE_FLIGHT if rearms else 0))
            place = self.places.metres(each, ("pads", index))
            is_hospital = each.kind == "base" if each.hospital is None else each.hospital
            pads.append(
                Pad(each.name, *place, each.radius_m, rearms, side_called(each.side), room_m, is_hospital)
            )
            zone = self.places.named.get(each.name) if each.name not in self.pads else None
            if zone and not zone.holds(*place) and self._reader.is_flawless(("zones",)):
                cause = f"a zone elsewhere is also called {quoted(each.name)}, and `at` would mean that one"
                self._reader.refuse(("pads", index, "name"), cause)
            self.pads.add(each.name, pads[-1], ("pads", index, "name"))
            self.places.named.add(each.name, Area(each.name, *place, max(each.radius_m, room_m)))
        return tuple(pads)

    def _waypoints(self, way: Way, path: KeyPath, stem: str) -> tuple[Waypoint, ...]:
        points = []
        for index, each in enumerate(way.waypoints):
            name = each.name or (each.at if not (each.x_m or each.y_m) else None) or f"{stem} {index + 1}"
            area = Area(name, *self.places.metres(each, (*path, "waypoints", index)), each.radius_m)
            self.places.named.add(name, area)
            points.append(Waypoint(*area, each.speed_mps or way.speed_mps, each.height_m or way.height_m))
        return tuple(points)

    def _start(self) -> Point:
        player = self._spec.player
        if player.pad and not player.airborne:
            return self.pad(player.pad, ("player", "pad"))[1:3]
        if player.airborne and not player.pad:
            return self.places.metres(player.airborne, ("player", "airborne"))
        self._reader.lacks(("player",), "give either `pad`, the name of a pad to start on, or `airborne`")
        return 0.0, 0.0

    def _landing(self) -> Waypoint:
        route, name = self._spec.route, _home_of(self._spec)
        if (
            not name
            and not self._reader.has_faulty_key(("route",))
            and self._reader.is_sound(("objectives",))
        ):
            self._reader.refuse(("route", "land_at"), "missing; give the name of the pad to land on")
        pad = self.pad(name, ("route", "land_at") if route.land_at else ("player", "pad")) if name else None
        return Waypoint(*(pad or Pad("", 0.0, 0.0, 20.0))[:4], route.speed_mps, route.height_m)


def room_for(aircraft: int) -> float:
    """The radius that parks so many. One needs only its pad."""
    if aircraft < 2:
        return 0.0
    return PARKING_M * max(distance_m((0.0, 0.0), each) for each in honeycomb(aircraft)) + _BEYOND_A_SPOT_M


def _home_of(spec: MissionSpec) -> str:
    """A mission with objectives need not say where it ends: that is where it began."""
    if spec.route.land_at or not (spec.objectives or spec.steps):
        return spec.route.land_at or ""
    return spec.player.pad or next((pad.name for pad in spec.pads if pad.side == "friendly"), "")


def _most_aircraft_by_pad(spec: MissionSpec) -> Counter[str]:
    users: Counter[str] = Counter()
    flights = [(each.pad, each.land_at, each.count) for each in spec.helicopters]
    flights.append((spec.player.pad, _home_of(spec), 1 + len(spec.wingmen)))
    for start, end, count in flights:
        users.update(dict.fromkeys({folded(start or ""), folded(end or "")}, count))
    return users
