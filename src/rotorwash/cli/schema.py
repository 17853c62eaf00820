"""`rotorwash schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.files import write_file
from rotorwash.cli import terminal
from rotorwash.content.json_schema import json_schema
from rotorwash.content.missions.spec import MissionSpec

Out = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write it here instead.")]


def command(out: Out = None, _as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False) -> None:
    """Print the JSON Schema of a mission file, with which an editor completes keys and marks mistakes."""
    text = json.dumps(json_schema(MissionSpec, "Rotorwash mission"), indent=1)
    if out:
        write_file(out, f"{text}\n")
        terminal.note(f"Wrote {out}")
    else:
        print(text)
