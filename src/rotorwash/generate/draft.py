"""A sortie while it is being planned, with the parts from which every kind is put together."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rotorwash.base.trig import PI
from rotorwash.base.units import DEGREE
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import Job
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.chain import chain_of
from rotorwash.content.techref.forces import VehicleSpec
from rotorwash.content.techref.lifting import PersonSpec
from rotorwash.generate import paths, words
from rotorwash.generate.dice import Dice
from rotorwash.generate.land import CLEARED_M, Land, Mask, UnsuitableError
from rotorwash.generate.levels import Level
from rotorwash.generate.writing import Table, Value, at

USUAL_REACH_M = 6000.0
"""From the base to the action, where the theatre has room."""
_APART_M = 280.0
_SAFE_M = 500.0
_GLADE_M, _GLADES_APART_M = 170.0, 240.0
_SLOWEST_KMH, _FASTEST_KMH = 6, 36


class Burden(NamedTuple):
    """What one aircraft of the flight must be able to carry."""

    job: Job
    mass_kg: float
    seats: int = 0
    litters: int = 0


class Task(NamedTuple):
    """What a kind hands back, once it has put its forces and objectives into the draft."""

    noun: str
    """For the title."""
    situation: str
    orders: str
    aims: Sequence[Point]
    """The route leads to where each of these can be seen, in turn."""
    quarry: Sequence[str]
    """The type of each vehicle or structure that the flight must be able to destroy."""
    ends_at: Point | None
    """Where the work is done. With None, there is no time left to fly home."""
    stand_off_m: float = 2300.0
    """How far short of each aim the route stays."""
    joins: Point | None = None
    """A place that the route goes over first, unless it is under fire."""
    burden: Burden | None = None


class Draft:
    def __init__(
        self, dice: Dice, land: Land, level: Level, catalogue: Catalogue, site: Point, home: Point
    ) -> None:
        self.dice, self.land, self.level, self.catalogue = dice, land, level, catalogue
        self.site, self.home = site, home
        self.scale = min(distance_m(site, home) / USUAL_REACH_M, 1.0)
        """Under 1 where the theatre is cramped."""
        self.homeward_rad = words.bearing_rad(site, home)
        self.tables: list[Table] = []
        self.zones: dict[str, Point] = {}
        self.clearings: list[tuple[Point, float]] = []
        self.threats: list[tuple[Point, float]] = []
        """Each place that fires at aircraft, and how far."""
        self.intelligence: list[str] = []
        """What the briefing says of the air defence."""
        self.defenders: list[str] = []
        self.friends: list[Point] = []
        self.has_bandits = False
        self.base_name: str | None = None
        """If it has one already."""
        self._taken = [site]
        self._names = dice.shuffled(words.PLACES)

    def add(self, array: str, comment: str = "", /, **keys: Value) -> None:
        self.tables.append(Table(f"[[{array}]]", keys, comment))

    def name(self, point: Point) -> str:
        name = f"{self._names.pop()} {self.dice.pick(words.FEATURES)}"
        self.zones[name] = point
        return name

    def zone(self, point: Point, radius_m: int) -> str:
        self.add("zones", name=(name := self.name(point)), **at(point), radius_m=radius_m)
        return name

    def take(self, point: Point) -> None:
        """No site will be found near it."""
        self._taken.append(point)

    def site_near(
        self, centre: Point, nearest_m: float, farthest_m: float, where: Mask | bool = True
    ) -> Point | None:
        """An open site that nothing else has taken, and that is not on the base's doorstep."""
        free = self.land.ring(centre, nearest_m, farthest_m) & where
        free &= self.land.range_m(self.home) > 0.7 * distance_m(self.site, self.home)
        for each in self._taken:
            free &= self.land.range_m(each) > _APART_M
        if found := self.land.open_site(self.dice, free):
            self._taken.append(found)
        return found

    def clear(self, point: Point, radius_m: float = CLEARED_M) -> None:
        near = self.land.range_m(point) <= radius_m
        if (self.land.wooded[near] > 0.0).any():
            self.clearings.append((point, radius_m))

    def station(
        self, name: str, types: Sequence[str], point: Point, comment: str = "", **keys: Value
    ) -> None:
        """A group that stands in the open."""
        self.clear(point)
        facing_deg = round(self.homeward_rad / DEGREE + self.dice.between(-50.0, 50.0)) % 360
        self.add("units", comment, name=name, **_of(types), **at(point), heading_deg=facing_deg, **keys)
        self._note_threat(types, [point], keys)

    def road(self, bearing_rad: float, length_m: float) -> list[Point]:
        """A drivable line out from the site, as near to that bearing and length as the land allows."""
        land, length_m = self.land, length_m * self.scale
        away = land.firm & (land.range_m(self.home) > 0.3 * distance_m(self.site, self.home))
        for share, half_width_rad in ((1.0, 0.2 * PI), (0.8, 0.35 * PI), (0.55, 0.45 * PI), (0.3, 0.5 * PI)):
            ends = land.ring(self.site, share * length_m, share * length_m + 2.0 * land.step_m) & away
            end = self._driving.cheapest(ends & land.sector(self.site, bearing_rad, half_width_rad))
            if end is not None:
                line = paths.track(land, self._driving.cells_to(end))
                if paths.length_m(line) < 1.7 * length_m:
                    return line
        raise UnsuitableError("there is no ground that a column could drive over for long enough")

    def convoy(
        self,
        name: str,
        types: Sequence[str],
        line: Sequence[Point],
        minutes: float,
        comment: str = "",
        **keys: Value,
    ) -> int:
        """A column that takes about so long to drive the line. Returns the minutes that it does take."""
        length_m, route = paths.length_m(line), f"{name} road"
        if length_m < 100.0 * len(types):
            raise UnsuitableError("there is no ground that a column could drive over for long enough")
        speed_kmh = min(max(round(0.06 * length_m / minutes), _SLOWEST_KMH), _FASTEST_KMH)
        self.add("routes", name=route, waypoints=[at(each) for each in line])
        self.add("units", comment, name=name, **_of(types), route=route, speed_kmh=speed_kmh, **keys)
        # Trees would hide it for the whole of its drive, so wherever they close in there is a glade.
        for step in range(int(length_m / _GLADES_APART_M) + 1):
            point = paths.along(line, step * _GLADES_APART_M)
            is_new = all(distance_m(point, each) > 0.7 * radius_m for each, radius_m in self.clearings)
            if is_new and self.land.wooded.flat[self.land.cell(point)] > 0.3:
                self.clear(point, _GLADE_M)
        # The enemy's is met early in its drive, and ours must be kept safe all the way.
        shares = (0.0, 0.25, 0.5, 0.75, 1.0) if keys.get("side") == "friendly" else (0.1, 0.35)
        self._note_threat(types, [paths.along(line, each * length_m) for each in shares], keys)
        return round(0.06 * length_m / speed_kmh)

    def armour(self, count: int) -> list[str]:
        """Fighting vehicles for this difficulty, with the toughest in front."""
        types = sorted(self.dice.pick(self.level.armour) for _ in range(count))
        return sorted(types, key=lambda each: -self.vehicle(each).toughness)

    def guard(self, centre: Point, place: str, nearest_m: float = 350.0, fewer: int = 0) -> None:
        """Air defence round a place. None of it can reach the base."""
        known = []
        for choices in self.level.defences[: max(len(self.level.defences) - fewer, 0)]:
            point = self.site_near(centre, nearest_m, nearest_m + 650.0)
            if point and (kind := self.harmless_to_base(choices, point)):
                is_known = self.dice.chance(self.level.briefed)
                name = f"Air defence {chr(ord('A') + len(self.defenders))}"
                comment = "" if self.defenders else "The air defence. The map shows those that are `briefed`."
                self.station(name, [kind], point, comment, briefed=is_known)
                self.defenders.append(kind)
                known += [f"{self.told([kind])} {words.whereabouts(centre, point)}"] * is_known
        if known:
            source = self.dice.pick(("we know of", "scouts report", "your map shows"))
            self.intelligence.append(f"Round {place}, {source} {words.listed(known)}.")

    def harmless_to_base(self, choices: Sequence[str], point: Point) -> str | None:
        room_m = distance_m(point, self.home) - _SAFE_M
        kinds = (*self.dice.shuffled(choices), "technical")
        return next((each for each in kinds if self.reach_m(each) < room_m), None)

    def vehicle(self, type_id: str) -> VehicleSpec:
        return self.catalogue.record(type_id, "vehicle").spec(VehicleSpec)

    def soldiers_kg(self, count: int) -> float:
        """With their kit they are the heaviest of passengers, so a flight is planned for them."""
        return count * self.catalogue.record("soldier", "person").spec(PersonSpec).mass_kg

    def reach_m(self, type_id: str) -> float:
        return reach_m(self.catalogue, type_id)

    def where(self, point: Point) -> str:
        """From the nearest place that has a name."""
        name = min(self.zones, key=lambda each: distance_m(self.zones[each], point))
        return f"{words.whereabouts(self.zones[name], point)} of {name}"

    def told(self, types: Sequence[str]) -> str:
        return words.counted(self.catalogue.record(each).name for each in types)

    @cached_property
    def _driving(self) -> paths.Ways:
        return paths.driving(self.land, self.site)

    def _note_threat(self, types: Sequence[str], points: Sequence[Point], keys: dict[str, Value]) -> None:
        range_m = max(map(self.reach_m, types))
        if keys.get("side") == "friendly":
            self.friends += points
        if keys.get("side") == "friendly" or not range_m:
            return
        if any(distance_m(each, self.home) < range_m + 0.5 * _SAFE_M for each in points):
            raise UnsuitableError("it has no room for a base beyond the enemy's range")
        if not keys.get("reserve"):
            self.threats += [(each, range_m) for each in points]


def reach_m(catalogue: Catalogue, type_id: str) -> float:
    """Of a vehicle, against aircraft."""
    vehicle = catalogue.record(type_id, "vehicle").spec(VehicleSpec)
    weapons = (chain_of(catalogue, each).weapon for each in vehicle.weapons)
    return max((each.effective_range_m for each in weapons if "air" in each.against), default=0.0)


def _of(types: Sequence[str]) -> dict[str, Value]:
    if len(set(types)) > 1:
        return {"type": list(types)}
    return {"type": types[0], "count": len(types) if len(types) > 1 else None}
