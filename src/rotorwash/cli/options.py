"""Arguments and options that several commands share, and checks of what is typed into them."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.errors import InputError, quoted

# `base.draws` has the same limit, but importing it would load Numba for every command.
GREATEST_SEED = 2**63 - 1


class View(StrEnum):
    TWO_D = "2d"
    THREE_D = "3d"


def finite(value: float | None) -> float | None:
    """The `callback` of a float option: "nan" and "inf" parse as numbers, and NaN passes any range."""
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter(f"must be a finite number, not {value}.")
    return value


def png_file(path: Path | None) -> Path | None:
    """The `callback` of an option that names a picture to write. It fails before the work is done."""
    if path is not None and path.suffix.casefold() != ".png":
        raise typer.BadParameter(f"must be a file name that ends in .png, not {quoted(str(path))}.")
    return path


def numbers(option: str, text: str, example: str, count: int | None = None) -> list[float]:
    """An option's finite numbers, from text such as "0,40,80"."""
    try:
        values = [float(part) for part in text.replace("−", "-").split(",")]
    except ValueError:
        values = []
    if not values or count not in (None, len(values)) or not all(map(math.isfinite, values)):
        wanted = f"{count} finite numbers" if count else "finite numbers"
        raise InputError(
            "", option, f"must be {wanted} with commas between, as in {example}, not {quoted(text)}"
        )
    return values


Mission = Annotated[str, typer.Argument(metavar="MISSION", help="A mission's id, or the path of its file.")]
Aircraft = Annotated[
    str | None,
    typer.Option("--aircraft", metavar="AIRCRAFT", help="Fly this one instead: an id, or a catalogue file."),
]
Seed = Annotated[
    int, typer.Option("--seed", min=0, max=GREATEST_SEED, metavar="N", help="Picks the wind and the gusts.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="PNG", callback=png_file, help="Draw it too.")]
