"""Arguments and options that several commands share, and checks of what is typed into them."""

import math
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.base.units import GREATEST_SEED

_SMALLEST_PX, _LARGEST_PX = 64, 4096


class View(StrEnum):
    TWO_D = "2d"
    THREE_D = "3d"

    @property
    def edition(self) -> Literal["2d", "3d"]:
        return "2d" if self is View.TWO_D else "3d"


def finite(value: float | None) -> float | None:
    """The `callback` of a float option: "nan" and "inf" parse as numbers, and NaN passes any range."""
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter(f"must be a finite number, not {value}.")
    return value


def number(lowest: float, highest: float, metavar: str, meaning: str) -> Any:
    return typer.Option(min=lowest, max=highest, metavar=metavar, callback=finite, help=meaning)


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


def pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", size.strip())
    if not found or not all(_SMALLEST_PX <= int(side) <= _LARGEST_PX for side in found.groups()):
        wanted = f"a width and a height of {_SMALLEST_PX} to {_LARGEST_PX} pixels, as in 1280x720"
        raise InputError("", "--size", f"must be {wanted}, not {quoted(size)}")
    return int(found[1]), int(found[2])


def switches(text: str) -> int:
    """The reality switches that text such as "easy+wind-stability" asks for."""
    from rotorwash.protocol import realism

    named = {str(flag.name).lower(): flag for flag in realism.Realism}
    typed = text.strip().casefold().replace("−", "-")
    for name in named:
        typed = typed.replace(name.replace("_", "-"), name).replace(name.replace("_", " "), name)
    preset, *changes = (part.strip() for part in re.split(r"([+-])", typed))
    preset = preset or ("standard" if changes else "")
    if preset not in realism.PRESETS:
        hint = f"; a switch follows a preset, as in standard+{preset}" if preset in named else ""
        cause = f"no preset is called {quoted(preset)}{hint or suggestion(preset, realism.PRESETS)}"
        raise InputError("", "--realism", cause)
    chosen = realism.PRESETS[preset]
    for sign, name in zip(changes[::2], changes[1::2], strict=True):
        if name not in named:
            raise InputError("", "--realism", f"no switch is called {quoted(name)}{suggestion(name, named)}")
        chosen = chosen | named[name] if sign == "+" else chosen & ~named[name]
    return int(chosen)


Mission = Annotated[str, typer.Argument(metavar="MISSION", help="A mission's id, or the path of its file.")]
Aircraft = Annotated[
    str | None,
    typer.Option("--aircraft", metavar="AIRCRAFT", help="Fly this one instead: an id, or a catalogue file."),
]
Loadout = Annotated[
    str | None, typer.Option("--loadout", metavar="NAME", help="Carry this one of its loadouts instead.")
]
Seed = Annotated[
    int,
    typer.Option("--seed", min=0, max=GREATEST_SEED, metavar="N", help="Picks the wind and all other luck."),
]
Realism = Annotated[
    str,
    typer.Option(
        "--realism",
        metavar="PRESET",
        help="easy, standard or realistic, then any switches to add or remove, as in easy+wind-stability.",
    ),
]
Size = Annotated[str, typer.Option("--size", metavar="WxH", help="In pixels.")]
Seconds = Annotated[
    float | None,
    typer.Option(min=0, metavar="S", callback=finite, help="Stop after this much simulated time."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="PNG", callback=png_file, help="Draw it too.")]
Icao = Annotated[
    str | None, typer.Option("--icao", metavar="ID", help="Which airport, if there are several.")
]
