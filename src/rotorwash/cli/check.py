"""`rotorwash check`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file
from rotorwash.cli import options, terminal
from rotorwash.cli.reports import summaries
from rotorwash.cli.trials import try_to_fly, try_to_start
from rotorwash.content.checks.files import check_file, find_file
from rotorwash.content.models.gltf import is_gltf, read_model
from rotorwash.content.models.model import Model
from rotorwash.content.packs.members import Members, pack_at, read_members
from rotorwash.content.packs.pack import Pack
from rotorwash.content.packs.shelf import check_members
from rotorwash.content.scenario import Scenario
from rotorwash.content.schema import FAULT_LIMIT
from rotorwash.content.techref.record import Record
from rotorwash.content.theatres.ground import build_ground
from rotorwash.content.theatres.theatre import Theatre

_COUNTED = ("wingmen", "helicopters", "units", "people", "cargo", "objectives", "triggers")

_Content = Scenario | Theatre | Pack | Model | list[Record]

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A mission, a catalogue file, a theatre, a pack or a model: its path, or an id."
    ),
]


def command(file: File, plot: options.Plot = None, as_json: options.Json = False) -> None:
    """List every fault in a mission or a catalogue file. With --plot, draw a sound mission's map."""
    try:
        path = find_file(file)
        if path.suffix.casefold() == ".rwr" and path.is_file():
            instead = terminal.command_line("replay", file, "--verify")
            raise InputError(path, "", f"this is a recording, which `{instead}` checks")
        content = _checked(path)
        if isinstance(content, Scenario):
            try_to_start(content)
        elif isinstance(content, list):
            try_to_fly([each for each in content if each.kind == "aircraft" and not each.pending])
    except InputError as error:
        _list_faults(file, error, as_json)
        raise typer.Exit(terminal.BAD_INPUT) from None
    if plot:
        write_file(plot, _picture(path, content))
    pending = [fault for record in content for fault in record.pending] if isinstance(content, list) else []
    for fault in pending:
        terminal.warn(str(fault))
    details, in_words = _described(content)
    if as_json:
        warnings = [fault._asdict() for fault in pending]
        terminal.print_json({"file": str(path), "valid": True, "faults": [], "warnings": warnings, **details})
        return
    terminal.say(f"{path}: no faults", "green")
    terminal.say(in_words)
    if plot:
        terminal.say(f"Wrote {plot}")


def _checked(path: Path) -> _Content:
    if source := pack_at(path):
        return check_members(source, members_of(source), try_to_start)
    return read_model(path) if is_gltf(path) else check_file(path)


def members_of(pack: Path) -> Members:
    members = read_members(pack)
    if left_out := members.left_out:
        more = f" and {len(left_out) - 5} more" if len(left_out) > 5 else ""
        terminal.warn(f"left out, as a pack has no place for them: {', '.join(left_out[:5])}{more}")
    return members


def _list_faults(file: str, error: InputError, as_json: bool) -> None:
    faults = error.faults[:FAULT_LIMIT]
    if as_json:
        listed = [fault._asdict() for fault in faults]
        terminal.print_json({"file": file, "valid": False, "faults": listed, "warnings": []})
    terminal.error(all_faults(file, error))


def all_faults(file: str, error: InputError) -> str:
    faults = error.faults[:FAULT_LIMIT]
    if len(faults) == 1:
        return str(faults[0])
    count = f"{len(faults)} faults" if len(faults) < FAULT_LIMIT else f"at least {FAULT_LIMIT} faults"
    return "\n  ".join([f"{file} has {count}:", *map(str, faults)])


def _described(content: _Content) -> tuple[dict[str, Any], str]:
    if isinstance(content, Scenario):
        mission = summaries.of_mission(content)
        flight = f"{mission['route_km']:.1f} km in the" if mission["route_km"] else "the"
        words = f"{mission['title']}: {flight} {content.aircraft_id}, over {Path(mission['theatre']).name}"
        counts = (f"{key}: {mission[key]:,}" for key in _COUNTED if mission[key])
        return {"kind": "mission", **mission}, "\n".join(filter(None, (words, ", ".join(counts))))
    if isinstance(content, Theatre):
        theatre = summaries.of_theatre(content)
        return {"kind": "theatre", **theatre}, "{}: {:.1f} × {:.1f} km".format(
            theatre["title"], *theatre["size_km"]
        )
    if isinstance(content, Pack):
        pack = summaries.of_pack(content)
        return {"kind": "pack", **pack}, f"{pack['title']}: {summaries.holdings(pack)}"
    if isinstance(content, Model):
        model = {"kind": "model", "triangles": content.triangles, "nodes": content.names()}
        return (
            model,
            f"{content.triangles:,} triangles; its nodes: {', '.join(content.names()) or 'none named'}",
        )
    lines = [f"{record.kind} {record.id}: {len(record.figures)} figures" for record in content]
    records = [summaries.of_record(record) for record in content]
    return {"kind": "catalogue", "records": records}, "\n".join(lines) or "It holds no records."


def _picture(path: Path, content: _Content) -> bytes:
    if isinstance(content, list):
        raise InputError(path, "--plot", "this is a catalogue, which has no map to draw")
    if isinstance(content, Model):
        raise InputError(path, "--plot", "this is a model, which `view --shot` draws")
    if isinstance(content, Pack):
        raise InputError(path, "--plot", "this is a pack; name one of its missions or theatres")
    from rotorwash.maps.preview import mission_preview, theatre_preview

    if isinstance(content, Theatre):
        return theatre_preview(content, build_ground(content))
    return mission_preview(content)
