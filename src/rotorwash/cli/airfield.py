"""`rotorwash airfield`: an airfield's traffic, by itself."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.cli import desktop, options, terminal
from rotorwash.content.airfields import traffic
from rotorwash.content.airfields.traffic import AEROPLANE_LIMIT, TrafficSpec

if TYPE_CHECKING:
    from rotorwash.content.scenario import Scenario
    from rotorwash.content.theatres.theatre import Theatre
    from rotorwash.sim.airfield.airport import Airport

_USUAL = TrafficSpec()
_LONGEST_MINUTES = 24 * 60


class Mode(StrEnum):
    DEPARTURE = "departure"
    ARRIVAL = "arrival"
    CYCLE = "cycle"


class Service(StrEnum):
    TOWER = "tower"
    TIMERS = "timers"


def command(
    place: Annotated[
        str, typer.Argument(metavar="THEATRE|APT_DAT", help="A theatre, or an X-Plane airport file.")
    ],
    icao: options.Icao = None,
    mode: Annotated[
        Mode, typer.Option(case_sensitive=False, help="What each aeroplane does.")
    ] = Mode.DEPARTURE,
    aircraft: Annotated[
        int, typer.Option(min=1, max=AEROPLANE_LIMIT, metavar="N", help="How many.")
    ] = _USUAL.aircraft,
    minutes: Annotated[
        float, options.number(0, _LONGEST_MINUTES, "M", "Stop after this long, if any has a trip left.")
    ] = 60.0,
    seed: options.Seed = 1,
    wind_from_deg: Annotated[
        float | None, options.number(-360, 360, "DEG", "Without it, the seed picks.")
    ] = None,
    wind_kt: Annotated[float, options.number(0, 60, "KT", "It picks the runway.")] = 8.0,
    clearances: Annotated[
        Service, typer.Option(case_sensitive=False, help="Timers keep nobody apart.")
    ] = Service.TOWER,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the track and the events here.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Open the window on it, parked out of the way.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Run an airfield's traffic alone."""
    from rotorwash.base import draws
    from rotorwash.base.units import DEGREE, KNOT
    from rotorwash.content.airfields.flat import toward
    from rotorwash.content.scenery.build import build_scenery
    from rotorwash.content.scenery.layout import Layout
    from rotorwash.content.techref.catalogue import load_catalogue
    from rotorwash.generate.spectating import spectating
    from rotorwash.records import traffic_alone
    from rotorwash.sim.airfield.airport import Airport

    from_deg = (
        round(180.0 * (1.0 + draws.draw(seed, draws.WEATHER, 0, 0)))
        if wind_from_deg is None
        else wind_from_deg
    )
    if watch and (out or as_json):
        raise RotorwashError("--watch opens a window, and so takes neither --out nor --json")
    if watch and (obstacle := desktop.why_no_window()):
        raise RotorwashError(f"{obstacle}; without --watch, none is needed")
    with terminal.working("Laying out the field") as step:
        theatre, catalogue = _theatre(place, icao), load_catalogue()
        settings = TrafficSpec(
            # An apt.dat's one airport may have been asked for by another of its codes.
            airfield=icao if theatre.reference else None,
            mode=mode.value,
            aircraft=aircraft,
            clearances=clearances.value,
        )
        operation, scenery = (
            traffic.operation_of(settings, theatre, catalogue),
            build_scenery(theatre, catalogue, Layout()),
        )
        airport = Airport(operation, scenery.skyline, toward(from_deg * DEGREE) * (-wind_kt * KNOT), seed)
        if out and out.exists() and not out.is_dir():
            raise InputError(out, "", "this is a file, and --out is a folder")
        if not watch:
            step("Running the traffic")
            seconds, events = traffic_alone.run_alone(
                airport, scenery.ground, 60.0 * minutes, out, _reporter(step)
            )
    if shortage := airport.shortage:
        terminal.warn(shortage)
    if watch:
        stands = [each.stand.at for each in airport.flights]
        _watch(spectating(theatre, operation, stands, from_deg, wind_kt, 60.0 * minutes), seed)
        return
    trips = Counter(getattr(each, "trip", None) or getattr(each, "call", None) for each in events)
    summary = {
        "airfield": airport.field.id,
        "aircraft": len(airport.flights),
        "seconds": seconds,
        "departures": trips["departure"],
        "arrivals": trips["arrival"],
        "go_arounds": trips["go_around"],
        "wind_from_deg": from_deg % 360,
        "runways": sorted({each.end.name for flight in airport.flights for each in flight.trips}),
        "note": shortage,
        "files": [str(out / each) for each in traffic_alone.FILES] if out else [],
    }
    if as_json:
        terminal.print_json(summary)
    else:
        _describe(airport, summary, Counter(each.aeroplane for each in events if hasattr(each, "trip")))


def _watch(scenario: "Scenario", seed: int) -> None:
    from rotorwash.app.window import fly
    from rotorwash.career.assignment import Assignment

    fly(Assignment(scenario, seed), "3d", terminal.say)


def _reporter(step: Callable[[str], None]) -> Callable[[int], None]:
    every = 1 if terminal.err.is_interactive else 60
    return lambda minute: None if minute % every else step(f"Running the traffic: {minute} minutes")


def _theatre(place: str, icao: str | None) -> "Theatre":
    from rotorwash.content import lookup
    from rotorwash.content.airfields.alone import on_a_plain
    from rotorwash.content.airfields.aptdat import import_airport
    from rotorwash.content.theatres.theatre import MANIFEST, installed_theatres, load_theatre

    path = lookup.find("theatre or apt.dat", place, installed_theatres())
    if path.name == MANIFEST or (path / MANIFEST).exists():
        return load_theatre(place)
    imported = import_airport(path, icao)
    for warning in imported.warnings:
        terminal.warn(warning)
    return on_a_plain(imported, path)


def _describe(airport: "Airport", summary: dict[str, Any], trips: Counter[int]) -> None:
    terminal.say(f"{airport.field.id}, {airport.field.name}", "bold")
    if airport.flights:
        table = terminal.table("Callsign", "Type", "Stand", "Departs by", "Lands on", "Trips")
        for number, (callsign, _, stand, (departure, arrival)) in enumerate(airport.flights):
            table.add_row(
                callsign,
                departure.kind.name,
                stand.name,
                departure.end.name,
                arrival.end.name,
                f"{trips[number]}",
            )
        terminal.out.print(table)
    words = "Departures: {departures}. Arrivals: {arrivals}. Go-arounds: {go_arounds}.".format(**summary)
    terminal.say(f"\n{words}")
    terminal.say(
        f"It ran {summary['seconds'] / 60:.1f} minutes, in a wind from {summary['wind_from_deg']:g}°."
    )
    if summary["files"]:
        terminal.say(f"Wrote {' and '.join(summary['files'])}")
