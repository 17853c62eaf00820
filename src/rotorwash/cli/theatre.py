"""`rotorwash theatre`."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.files import write_file
from rotorwash.cli import options, terminal
from rotorwash.cli.reports import summaries
from rotorwash.content import lookup
from rotorwash.content.airfields.aptdat import Airport, import_airport
from rotorwash.content.theatres.ground import build_ground, height_at
from rotorwash.content.theatres.heights import HIGHEST_M
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.saving import PREVIEW, require_room_for_theatre, save_theatre
from rotorwash.content.theatres.theatre import (
    AIRFIELDS,
    SIZE_LIMIT_M,
    Theatre,
    load_theatre,
    with_airfields_in,
)

if TYPE_CHECKING:
    from rotorwash.content.theatres.importer import Imported

app = typer.Typer()

_SMALLEST_KM = 0.5
_DEEPEST_M = -11_000
_LONGEST_TITLE = 80

Tiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="DEM...",
        help="SRTM .hgt, GeoTIFF, Esri ASCII or 16-bit PNG files, or a zip or a folder of them.",
    ),
]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The theatre's folder.")]
Centre = Annotated[
    str | None, typer.Option("--center", "--centre", metavar="LAT,LON", help="The middle, in degrees.")
]
Size = Annotated[
    float | None,
    typer.Option(
        metavar="K",
        min=_SMALLEST_KM,
        max=SIZE_LIMIT_M / 1000,
        callback=options.finite,
        help="A side. Without it, 50 round --center, or else all of the data. A PNG is this wide.",
    ),
]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="Its title. Without it, the folder's name.")]
Range = Annotated[
    str | None, typer.Option(metavar="LOW,HIGH", help="For a PNG: the heights of black and white.")
]
AptDat = Annotated[
    Path | None,
    typer.Option(metavar="APT_DAT", help="Add an airport from this X-Plane file, and centre on it."),
]


@app.command("import")
def import_tiles(
    tiles: Tiles,
    out: Out,
    centre: Centre = None,
    size_km: Size = None,
    title: Title = None,
    as_json: options.Json = False,
    airport: AptDat = None,
    icao: options.Icao = None,
    height_range_m: Range = None,
) -> None:
    """Make a theatre from real elevation. Tiles are joined, and voids are filled."""
    from rotorwash.content.theatres.importer import import_theatre
    from rotorwash.maps.preview import theatre_preview

    if icao and not airport:
        raise InputError("", "--icao", "this picks an airport from a file; give that with --airport")
    range_m = _height_range_m(height_range_m) if height_range_m is not None else None
    place = _position("--center", centre) if centre is not None else None
    if title is not None and not (title.strip() and title.isprintable() and len(title) <= _LONGEST_TITLE):
        raise InputError(
            "", "--title", f"must be 1 to {_LONGEST_TITLE} characters on one line, not {quoted(title)}"
        )
    require_room_for_theatre(out)
    with terminal.working("Looking through the files") as step:
        field = import_airport(airport, icao) if airport else None
        imported = _import_round(
            field,
            place,
            partial(
                import_theatre,
                tiles,
                title or _title_from(out),
                size_m=size_km * 1000 if size_km else None,
                on_step=step,
                height_range_m=range_m,
            ),
        )
        step("Drawing the preview")
        made = with_airfields_in(
            out, Theatre("", imported.manifest, imported.heights_m), field.id if field else ""
        )
        made = made.with_airfield(field.id, field.spec, airport) if field and airport else made
        files = {PREVIEW: theatre_preview(made, build_ground(made))}
        if field:
            files[f"{AIRFIELDS}/{field.id}.toml"] = field.text.encode()
            imported.warnings.extend(field.warnings)
        save_theatre(out, made.manifest, made.heights_m, files)
    for warning in imported.warnings:
        terminal.warn(warning)
    summary = summaries.of_theatre(load_theatre(lookup.as_reference(out)))
    if as_json:
        facts = {
            "tiles": imported.tiles,
            "voids_filled": imported.voids_filled,
            "warnings": imported.warnings,
        }
        terminal.print_json(summary | facts)
        return
    _describe(summary, ("Voids filled", f"{imported.voids_filled:,}"))
    terminal.say(f"\nWrote {out}, with a picture of it in {PREVIEW}.")


@app.command()
def info(
    reference: Annotated[str, typer.Argument(metavar="THEATRE", help="A theatre's id, or its folder.")],
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Give the elevation here.")] = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Describe a theatre."""
    theatre = load_theatre(reference)
    summary = summaries.of_theatre(theatre)
    point_m = _on_the_map(theatre, at, summary) if at is not None else None
    rows = []
    if point_m or plot:
        ground = build_ground(theatre)
        if point_m:
            found = {"elevation_m": height_at(ground, *point_m), "x_m": point_m[0], "y_m": point_m[1]}
            summary |= {name: round(value, 2) for name, value in found.items()}
            rows.append(
                (
                    "At the point",
                    "{elevation_m:,.1f} m high; x_m = {x_m:.0f}, y_m = {y_m:.0f}".format(**found),
                )
            )
        if plot:
            from rotorwash.maps.preview import theatre_preview

            write_file(plot, theatre_preview(theatre, ground, point_m))
    if as_json:
        terminal.print_json(summary)
        return
    _describe(summary, *rows)
    if plot:
        terminal.say(f"\nWrote {plot}")


def _import_round(
    field: Airport | None, centre: Projection | None, run: "Callable[..., Imported]"
) -> "Imported":
    """An airport is the centre, unless another is given."""
    if centre or not field or field.spec.latitude is None or field.spec.longitude is None:
        return run(centre=centre)
    try:
        return run(centre=Projection(field.spec.latitude, field.spec.longitude))
    except InputError as error:
        if (fault := error.faults[0]).place != "--center":
            raise
        raise InputError("", "--airport", f"{field.id} is outside the terrain: {fault.cause}") from None


def _height_range_m(text: str) -> tuple[float, float]:
    low_m, high_m = options.numbers("--height-range-m", text, "--height-range-m=454,4810", count=2)
    if not _DEEPEST_M <= low_m < high_m <= HIGHEST_M:
        cause = (
            f"give the lower first, and both from {_DEEPEST_M:,} to {HIGHEST_M:,.0f} m, not {quoted(text)}"
        )
        raise InputError("", "--height-range-m", cause)
    return low_m, high_m


def _position(option: str, text: str) -> Projection:
    latitude, longitude = options.numbers(option, text, f"{option}=36.59,-84.25", count=2)
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise InputError(
            "", option, f"give a latitude up to ±90, then a longitude up to ±180, not {quoted(text)}"
        )
    return Projection(latitude, longitude)


def _on_the_map(theatre: Theatre, text: str, summary: dict[str, Any]) -> tuple[float, float]:
    point_m = theatre.projection.to_metres(*_position("--at", text))
    if not theatre.contains(*point_m):
        cause = f"give a latitude and a longitude; {text} is off the map, which covers {_extent(summary)}"
        raise InputError("", "--at", cause)
    return point_m


def _title_from(folder: Path) -> str:
    name = Path(os.path.realpath(folder)).name
    return "".join(filter(str.isprintable, name))[:_LONGEST_TITLE].strip() or "Theatre"


def _extent(summary: dict[str, Any]) -> str:
    return "latitude {south:.4f} to {north:.4f}, longitude {west:.4f} to {east:.4f}".format(
        **summary["bounds"]
    )


def _describe(summary: dict[str, Any], *more: tuple[str, str]) -> None:
    terminal.say(summary["title"], "bold")
    table = terminal.table("", "")
    table.show_header = False
    rows = [
        ("Size", "{:.1f} × {:.1f} km".format(*summary["size_km"])),
        ("Centre", "{latitude:.5f}, {longitude:.5f}".format(**summary)),
        ("Covers", _extent(summary)),
        ("Samples", "{:,} × {:,}, {:.1f} × {:.1f} m apart".format(*summary["samples"], *summary["cell_m"])),
        ("Elevation", "{lowest_m:,.0f} to {highest_m:,.0f} m".format(**summary)),
        ("Sea", "none" if summary["sea_share"] is None else "{sea_share:.0%} of it".format(**summary)),
        ("Credit", summary["credit"]),
    ]
    for each in summary["airfields"]:
        counts = ", ".join(
            f"{each[key]} {key[: -1 if each[key] == 1 else None]}"
            for key in ("runways", "helipads", "stands")
        )
        made_up = f"; its {' and '.join(each['derived'])} are derived" if each["derived"] else ""
        traffic = made_up if each["runways"] else "; no aeroplane traffic"
        rows.append(("Airfield", f"{each['id']}, {each['name']}: {counts}{traffic}"))
    for label, value in (*rows, *more):
        table.add_row(label, value)
    terminal.out.print(table)
