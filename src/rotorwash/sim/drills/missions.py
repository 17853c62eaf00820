"""Each drill as a mission: its aircraft is trimmed there, and the game can fly any episode again."""

from typing import Any, NamedTuple

from rotorwash.base.tables import dtype_of
from rotorwash.base.units import KNOT
from rotorwash.base.vector import Vec3, vec
from rotorwash.content.document import Document
from rotorwash.content.editing.from_tables import LEVEL_THEATRE, written
from rotorwash.content.scenario import Scenario, scenario_on
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue, find_aircraft
from rotorwash.content.techref.entries import AUTHORITY, FORMAT
from rotorwash.content.techref.forces import EquipmentSpec
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.protocol.commands import Command, Fail
from rotorwash.sim.drills.beginning import WAYPOINTS, waypoint_after
from rotorwash.sim.drills.records import Episode, Task
from rotorwash.sim.upset import Upset

MOST_SECONDS = 1800
"""Of an episode. Its mission allows longer."""
_FUEL, _LOAD_SHARE, _CARGO = 0.4, 0.15, "supply-net"


class Drill(NamedTuple):
    title: str
    seconds: float
    start_m: Vec3
    target_m: Vec3
    airspeed_mps: float = 0.0
    opening: tuple[Command, ...] = ()


DRILLS = {
    Task.HOVER: Drill("Hover", 20.0, Vec3(0.0, 0.0, 60.0), Vec3(0.0, 0.0, 60.0)),
    Task.WAYPOINTS: Drill("Waypoints", 120.0, Vec3(0.0, 0.0, 60.0), Vec3(0.0, 200.0, 60.0)),
    Task.LAND: Drill("Land", 60.0, Vec3(0.0, -100.0, 30.0), Vec3(0.0, 0.0, 0.0)),
    Task.AUTOROTATE: Drill(
        "Autorotate", 90.0, Vec3(0.0, -900.0, 300.0), Vec3(0.0, 0.0, 0.0), 65.0 * KNOT, (Fail("all_engines"),)
    ),
    Task.SLING_LOAD: Drill("Sling load", 40.0, Vec3(0.0, -50.0, 60.0), Vec3(0.0, 0.0, 45.0)),
}


class Course:
    """One task for one type of aircraft, which is an id or a path."""

    def __init__(self, task: Task, aircraft: str) -> None:
        self.task, self.drill = task, DRILLS[task]
        catalogue, record = find_aircraft(aircraft)
        self._aircraft_id, self._aircraft = record.id, record.spec(AircraftSpec)
        self._catalogue = self._with_a_hook(catalogue) if task is Task.SLING_LOAD else catalogue
        self._theatre = load_theatre(LEVEL_THEATRE)

    def scenario(self) -> Scenario:
        """With the trimmed start, undisturbed."""
        return self._scenario([self.drill.target_m], {})

    def scenario_of(self, episode: Episode, seed: int, start_m: Vec3) -> Scenario:
        """`episode` is as it began."""
        points_m = [vec(episode.target_m)]
        while self.task is Task.WAYPOINTS and len(points_m) < WAYPOINTS:
            points_m.append(waypoint_after(seed, len(points_m), [start_m, *points_m][-2], points_m[-1]))
        upset = {name: float(getattr(episode.upset, name)) for name in dtype_of(Upset).names or ()}
        return self._scenario(points_m, {"upset": upset})

    def _scenario(self, points_m: list[Vec3], player: dict[str, Any]) -> Scenario:
        drill, (*turns_m, last_m) = self.drill, points_m
        airborne = {**_at(drill.start_m), "height_m": drill.start_m.z, "airspeed_mps": drill.airspeed_mps}
        data: dict[str, Any] = {
            "title": drill.title,
            "theatre": LEVEL_THEATRE,
            "time_limit_min": 2 * MOST_SECONDS // 60,
            "pads": [{"name": "Target", **_at(last_m), "radius_m": 10}],
            "player": {"aircraft": self._aircraft_id, "fuel": _FUEL, "airborne": airborne, **player},
            "route": {"land_at": "Target", "waypoints": [{**_at(each), "radius_m": 20} for each in turns_m]},
        }
        if drill.target_m.z:
            data["route"]["rings_m"] = [min(max(round(float(each.z), 1), 0.0), 10_000.0) for each in points_m]
        if self.task is Task.SLING_LOAD:
            mass_kg = round(_LOAD_SHARE * self._aircraft.mass.empty_kg)
            data["cargo"] = [{"type": _CARGO, **_at(drill.start_m), "mass_kg": mass_kg, "hooked": True}]
        document = written(f"the {drill.title.lower()} drill", data)
        return scenario_on(self._theatre, self.task.name.lower().replace("_", "-"), document, self._catalogue)

    def _with_a_hook(self, catalogue: Catalogue) -> Catalogue:
        """A type that has none is lent one, as low as its nose and under its centre of gravity."""
        aircraft = self._aircraft
        if catalogue.record(aircraft.equipment).spec(EquipmentSpec).hook:
            return catalogue
        place = {
            "station_m": aircraft.mass.centre.station_m,
            "waterline_m": aircraft.fuselage.nose.waterline_m,
        }
        hook = {"place": place, "greatest_kg": 2.0 * _LOAD_SHARE * aircraft.mass.empty_kg}
        equipment = {aircraft.equipment: {"based_on": aircraft.equipment, "hook": hook}}
        data = {"format": FORMAT, "authority": AUTHORITY, "equipment": equipment}
        return catalogue.extended([Document("a lent hook", "", data)])


def _at(place_m: Vec3) -> dict[str, float]:
    return {"x_m": float(place_m.x), "y_m": float(place_m.y)}
