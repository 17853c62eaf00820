"""`rotorwash trim`."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Column

from rotorwash.base.errors import InputError
from rotorwash.base.units import KNOT
from rotorwash.cli import options, terminal
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.sim.analysis.level_flight import LevelTrim, level_trim
from rotorwash.sim.flight.trim import TrimError

_SLOWEST_KT, _FASTEST_KT = -60.0, 250.0
_MOST_SPEEDS = 200
_USUAL_STEP_KT = 10
_COLUMNS = {
    "speed_kt": ("Speed\nkt", "g"),
    "engine_power_kw": ("Engines\nkW", ",.0f"),
    "main_rotor_power_kw": ("Rotor\nkW", ",.0f"),
    "pitch_deg": ("Pitch\ndeg", "z.1f"),
    "roll_deg": ("Roll\ndeg", "z.1f"),
    "collective": ("Lever", "z.2f"),
    "cyclic_forward": ("Stick\nfwd", "z.2f"),
    "cyclic_right": ("Stick\nright", "z.2f"),
    "pedal_right": ("Pedal\nright", "z.2f"),
}


def command(
    aircraft: Annotated[str, typer.Argument(metavar="AIRCRAFT", help="An id, or a catalogue file.")],
    speed_kt: Annotated[
        str | None, typer.Option(metavar="A,B,…", help="True airspeeds. By default, its whole range.")
    ] = None,
    mass_kg: Annotated[
        float | None, options.number(1, 1e6, "X", "Gross mass. By default, crewed and full of fuel.")
    ] = None,
    altitude_m: Annotated[float, options.number(-500, 11_000, "X", "In the standard atmosphere.")] = 0.0,
    agl_m: Annotated[
        float | None, options.number(0, 100_000, "X", "The gear's height, for ground effect.")
    ] = None,
    cg_aft_m: Annotated[
        float, options.number(-5, 5, "X", "The centre of gravity, aft of its usual place.")
    ] = 0.0,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Find the power, the attitude and the controls for level flight."""
    spec = find_aircraft(aircraft)[1].spec(AircraftSpec)
    speeds_kt = _speeds_kt(speed_kt, spec)
    if mass_kg is not None and mass_kg < (least_kg := math.ceil(spec.mass.empty_kg / 3.0)):
        cause = f"must be at least {least_kg:,}, a third of the {spec.name}'s empty mass, not {mass_kg:g}"
        raise InputError("", "--mass-kg", cause)
    mass_kg = mass_kg or min(resolve_profile(spec, fuel=1.0).gross_mass_kg, spec.mass.greatest_kg)
    rows: list[dict[str, Any]] = []
    with terminal.compiling():
        for speed in speeds_kt:
            try:
                rows.append(level_trim(spec, speed, mass_kg, altitude_m, agl_m, cg_aft_m)._asdict())
            except TrimError as error:
                unknown = dict.fromkeys(LevelTrim._fields)
                rows.append(unknown | {"speed_kt": speed, "within_limits": False, "limit": str(error)})
    title = f"{spec.name}, {mass_kg:,.0f} kg, at {altitude_m:,.0f} m"
    if plot:
        _plot(plot, title, rows)
    if as_json:
        terminal.print_json(rows)
    else:
        _print(title, rows)


def _speeds_kt(typed: str | None, spec: AircraftSpec) -> list[float]:
    if typed is None:
        return [float(speed) for speed in range(0, int(spec.never_exceed_mps / KNOT) + 1, _USUAL_STEP_KT)]
    speeds_kt = options.numbers("--speed-kt", typed, "0,40,80")
    if len(speeds_kt) > _MOST_SPEEDS or not all(_SLOWEST_KT <= each <= _FASTEST_KT for each in speeds_kt):
        cause = f"takes up to {_MOST_SPEEDS} speeds, each from {_SLOWEST_KT:g} to {_FASTEST_KT:g}"
        raise InputError("", "--speed-kt", cause)
    return speeds_kt


def _print(title: str, rows: list[dict[str, Any]]) -> None:
    table = terminal.table(*(Column(heading, justify="right") for heading, _ in _COLUMNS.values()))
    for row in rows:
        cells = ("-" if row[key] is None else format(row[key], form) for key, (_, form) in _COLUMNS.items())
        table.add_row(*cells, style=None if row["within_limits"] else "yellow")
    terminal.say(title, "bold")
    terminal.out.print(table)
    for row in rows:
        if row["limit"]:
            terminal.say(f"At {row['speed_kt']:g} kt, {row['limit']}.", "yellow")


def _plot(path: Path, title: str, rows: list[dict[str, Any]]) -> None:
    from rotorwash.cli.reports.power_curve import draw_power_curve

    solved = sorted(
        (row for row in rows if row["engine_power_kw"] is not None), key=lambda row: row["speed_kt"]
    )
    if not solved:
        raise TrimError(f"there is nothing to plot: {rows[0]['limit']}")
    draw_power_curve(path, title, [LevelTrim(**row) for row in solved])
