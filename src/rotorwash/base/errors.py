"""The project's own errors. Bad input always names the file, the place and the cause."""

import difflib
from collections.abc import Iterable, Sequence
from itertools import islice
from os import PathLike
from typing import NamedTuple, Self


class RotorwashError(Exception):
    """Something that the user can put right. The message is complete without a traceback."""


class SimulationError(RotorwashError):
    """The simulation cannot go on."""


class Fault(NamedTuple):
    """One thing wrong with an input. The file and the place are empty where there is none."""

    file: str
    place: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class InputError(RotorwashError):
    """A file, an id or an argument cannot be used. The message is the first of its `faults`."""

    def __init__(self, file: str | PathLike[str], place: str, cause: str, *more: Fault) -> None:
        self.faults = (Fault(str(file), place, cause), *more)
        super().__init__(*self.faults[0], *more)

    @classmethod
    def of(cls, faults: Sequence[Fault]) -> Self:
        first, *more = dict.fromkeys(faults)
        return cls(first.file, first.place, first.cause, *more)

    def __str__(self) -> str:
        first, *more = self.faults
        return f"{first} (and {len(more)} more: `rotorwash check` lists them)" if more else str(first)


def quoted(value: object) -> str:
    """A user's value for a message: short, and with no control characters."""
    try:
        text = repr(value)
    except ValueError:
        return "a number with thousands of digits"
    return text if len(text) <= 60 else f"{text[:57]}..."


def near_miss(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word, if a known one is close to it."""
    # A file may offer any number of names, and every one of its faults would be compared with them all.
    by_folded = {choice.casefold(): choice for choice in islice(known, 300)}
    near = difflib.get_close_matches(word.casefold()[:100], by_folded, n=1)
    return f"; did you mean {quoted(by_folded[near[0]])}?" if near else ""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or else the choices, if they are few."""
    choices = sorted(known)
    listed = f"; the choices are {', '.join(choices)}" if 0 < len(choices) <= 16 else ""
    return near_miss(word, choices) or listed
