"""What several commands say about a mission, a theatre, a record or a pack, as plain data."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.packs.pack import Pack
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.figures import Status
from rotorwash.content.techref.record import Record
from rotorwash.content.theatres.theatre import Theatre

_CONTENTS = ("missions", "records", "theatres", "models")


def of_mission(scenario: Scenario) -> dict[str, Any]:
    return {
        "title": scenario.mission.spec.title,
        "theatre": scenario.theatre.reference,
        "aircraft": scenario.aircraft_id,
        "route_km": round(scenario.plan.length_m / 1000, 2),
        "difficulty": scenario.mission.spec.difficulty,
        "wingmen": len(scenario.cast.flight) - 1,
        "helicopters": len(scenario.cast.flyers) - len(scenario.cast.flight),
        "units": len(scenario.cast.units),
        "people": len([each for each in scenario.cast.people if not each.is_crew]),
        "cargo": len(scenario.cast.cargo),
        "objectives": len(scenario.objectives),
        "triggers": len(scenario.triggers),
    }


def of_theatre(theatre: Theatre) -> dict[str, Any]:
    manifest, sea_m = theatre.manifest, theatre.manifest.cover.sea_level_m
    half_x_m, half_y_m = theatre.half_size_m
    south, west = theatre.projection.to_degrees(-half_x_m, -half_y_m)
    north, east = theatre.projection.to_degrees(half_x_m, half_y_m)
    edges = {"south": south, "north": north, "west": west, "east": east}
    return {
        "theatre": theatre.reference,
        "title": manifest.title,
        "credit": manifest.credit,
        "airfields": list(map(of_airfield, theatre.airfields)),
        "sea_share": None if sea_m is None else round(float((theatre.heights_m <= sea_m).mean()), 4),
        "latitude": manifest.latitude,
        "longitude": manifest.longitude,
        "bounds": {name: round(degrees, 7) for name, degrees in edges.items()},
        "size_km": [round(half_x_m / 500, 3), round(half_y_m / 500, 3)],
        "samples": list(theatre.heights_m.shape[::-1]),
        "cell_m": [round(manifest.cell_x_m, 3), round(manifest.cell_y_m, 3)],
        "lowest_m": float(theatre.heights_m.min()),
        "highest_m": float(theatre.heights_m.max()),
        "digest": theatre.digest,
    }


def of_record(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "kind": record.kind,
        "name": record.name,
        "file": record.file,
        **statuses([record]),
    }


def of_pack(pack: Pack) -> dict[str, Any]:
    about = {key: getattr(pack.spec, key) for key in ("title", "version", "author", "description")}
    return {"id": pack.id, **about, **{key: getattr(pack, key) for key in _CONTENTS}}


def holdings(pack: dict[str, Any]) -> str:
    counts = {kind: len(pack[kind]) for kind in _CONTENTS if pack[kind]}
    return ", ".join(f"{count} {kind if count > 1 else kind[:-1]}" for kind, count in counts.items())


def statuses(records: Iterable[Record]) -> dict[str, int]:
    counts = Counter(figure.status for record in records for figure in record.figures)
    return {status.value: counts[status] for status in Status}


def of_airfield(field: Airfield) -> dict[str, Any]:
    """The counts are its file's, without what is derived."""
    spec, (west_m, south_m, east_m, north_m) = field.spec, field.bounds_m
    return {
        "id": field.id,
        "name": field.name,
        "runways": len(spec.runways),
        "helipads": len(spec.helipads),
        "stands": len(spec.stands),
        "derived": list(field.derived),
        "x_m": round(0.5 * (west_m + east_m)),
        "y_m": round(0.5 * (south_m + north_m)),
        "elevation_m": round(field.level_m, 2),
    }
