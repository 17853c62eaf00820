"""Small turns of text that many screens share."""

import re
from datetime import datetime

from rotorwash.readings import METRIC, Units
from rotorwash.records.reports.highlights import Tone
from rotorwash.view.drawing.palette import MOTION, MUTED, WARNING, Colour

TONES: dict[Tone, Colour] = {"good": MOTION, "bad": WARNING, "plain": MUTED}

_METRIC_FIGURE = re.compile(r"\b(\d{1,3}(?:,?\d{3}){0,2}(?:\.\d+)?) (kg|km|m)\b(?!/)")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def one_line(text: str) -> str:
    """Of a shared file's words."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def when(time_s: float) -> str:
    moment = datetime.fromtimestamp(time_s)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def in_units(words: str, units: Units) -> str:
    """Briefings, news and faults are written in kilograms, kilometres and metres."""

    def convert(found: re.Match[str]) -> str:
        figure = float(found[1].replace(",", ""))
        if found[2] == "m":
            return units.height._replace(step=1 if figure < 10 else 10 if figure < 300 else 100).text(figure)
        return units.mass.text(figure) if found[2] == "kg" else units.distance(1000.0 * figure)

    return words if units is METRIC else _METRIC_FIGURE.sub(convert, words)
