"""`rotorwash generate`."""

import itertools
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.errors import quoted
from rotorwash.base.files import write_file
from rotorwash.base.units import GREATEST_SEED
from rotorwash.cli import options, terminal
from rotorwash.cli.reports import summaries


def _toml_file(path: Path) -> Path:
    if path.suffix.casefold() != ".toml":
        raise typer.BadParameter(f"must be a file name that ends in .toml, not {quoted(str(path))}.")
    return path


Kind = Annotated[
    str,
    typer.Argument(
        metavar="KIND",
        help="destroy, point-attack, intercept, reconnoitre, escort, defend, pick-up, drop-off, hoist, "
        "rope-down, deliver, rescue or any.",
    ),
]
Out = Annotated[Path, typer.Option("--out", metavar="FILE", callback=_toml_file, help="The file to write.")]
Theatre = Annotated[
    str, typer.Option("--theatre", "--theater", metavar="THEATRE", help="An id, or a folder.")
]
Seed = Annotated[int, typer.Option("--seed", min=0, max=GREATEST_SEED, metavar="N", help="Picks the sortie.")]
Difficulty = Annotated[str, typer.Option("--difficulty", metavar="LEVEL", help="easy, standard or hard.")]
Aircraft = Annotated[
    str | None,
    typer.Option("--aircraft", metavar="AIRCRAFT", help="The player's: an id, or a catalogue file."),
]


def command(
    kind: Kind,
    out: Out,
    theatre: Theatre = "cumberland",
    seed: Seed = 1,
    difficulty: Difficulty = "standard",
    aircraft: Aircraft = None,
    as_json: options.Json = False,
) -> None:
    """Write a new mission for any theatre. The same options always give the same one."""
    from rotorwash.generate.sortie import generate

    with terminal.compiling():
        sortie = generate(kind, theatre, seed, difficulty, aircraft, out)
    _set_aside_if_different(out, sortie.text)
    write_file(out, sortie.text)
    if as_json:
        summary = summaries.of_mission(sortie.scenario)
        terminal.print_json({**summary, "file": str(out), "kind": sortie.kind, "seed": seed})
        return
    spec = sortie.scenario.mission.spec
    terminal.say(f"{spec.title} ({sortie.kind}, {spec.difficulty})", "bold")
    terminal.say(f"{spec.briefing}\n")
    terminal.say(f"Wrote {out}. To fly it: {terminal.command_line('fly', out)}")


def _set_aside_if_different(path: Path, text: str) -> None:
    """It may be a mission that someone has since edited."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    # Whatever is wrong with the path, writing to it will say so.
    with suppress(OSError):
        if path.is_file() and (before := path.read_bytes()) != text.encode():
            write_file(kept := next(each for each in names if not each.exists()), before)
            terminal.note(f"The {path.name} that was there is kept as {kept}.")
