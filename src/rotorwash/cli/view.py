"""`rotorwash view`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.cli import desktop, terminal
from rotorwash.cli.options import Json, Loadout, Size, pixels, png_file

if TYPE_CHECKING:
    from rotorwash.view.turntable.exhibit import Exhibit

Subject = Annotated[
    str,
    typer.Argument(
        metavar="AIRCRAFT|GLTF", help="An aircraft's id or catalogue file, or a .gltf or .glb file."
    ),
]
Shot = Annotated[
    Path | None, typer.Option(metavar="PNG", callback=png_file, help="Write a picture, and open no window.")
]


def command(
    subject: Subject,
    shot: Shot = None,
    loadout: Loadout = None,
    size: Size = "1280x720",
    as_json: Json = False,
) -> None:
    """Show an aircraft or a glTF model on a turntable. --shot and --json need no display."""
    from rotorwash.content.models.gltf import is_gltf

    size_px = pixels(size)
    exhibit, facts = _model(subject, loadout) if is_gltf(subject) else _aircraft(subject, loadout)
    if left_out := exhibit.still[0].left_out:
        terminal.warn(f"shown without its {', '.join(left_out)}")
    width_m, length_m, height_m = size_m = exhibit.size_m()
    detail = f"{length_m:.3g} m long, {width_m:.3g} m wide, {height_m:.3g} m high"
    detail += f"; {exhibit.triangles:,} triangles"
    if shot:
        from rotorwash.app.model_viewer import photograph

        photograph(exhibit, facts["name"], detail, size_px, shot)
    if as_json:
        measures = {"triangles": exhibit.triangles, "size_m": size_m, "left_out": left_out}
        terminal.print_json(facts | measures | ({"shot": str(shot)} if shot else {}))
    elif shot:
        terminal.say(f"Wrote {shot}")
    elif obstacle := desktop.why_no_window():
        instead = terminal.command_line("view", subject, "--shot", "picture.png")
        raise RotorwashError(f"{obstacle}; `{instead}` needs none")
    else:
        from rotorwash.app.model_viewer import show

        show(exhibit, facts["name"], detail, size_px)


def _model(reference: str, loadout: str | None) -> "tuple[Exhibit, dict[str, Any]]":
    from rotorwash.content import lookup
    from rotorwash.content.models.gltf import read_model
    from rotorwash.view.turntable.exhibit import Exhibit

    if loadout is not None:
        raise InputError("", "--loadout", "only an aircraft has pylons, and this is a model")
    path = lookup.find("model", reference if lookup.looks_like_path(reference) else f"./{reference}", {})
    model = read_model(path)
    return Exhibit((model,)), {"name": path.name, "nodes": model.names()}


def _aircraft(reference: str, loadout: str | None) -> "tuple[Exhibit, dict[str, Any]]":
    from rotorwash.content.techref.aircraft import AircraftSpec
    from rotorwash.content.techref.catalogue import find_aircraft
    from rotorwash.content.techref.loadout import USUAL, fit_stores
    from rotorwash.view.turntable.exhibit import aircraft_exhibit

    catalogue, record = find_aircraft(reference)
    aircraft = record.spec(AircraftSpec)
    stores = fit_stores(catalogue, aircraft, USUAL if loadout is None else loadout)
    hung = [{"pylon": store.pylon, "side": store.side, "weapon": store.chain.id} for store in stores]
    facts = {"name": aircraft.name, "aircraft": record.id, "stores": hung}
    return aircraft_exhibit(catalogue, aircraft, stores), facts
