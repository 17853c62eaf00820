"""What the player hears of work with people and cargo. The panel counts heads, so not each is told of."""

import re

from rotorwash.content.missions.cast import Side
from rotorwash.protocol import work
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units
from rotorwash.view.drawing.palette import CAUTION, FRIEND, MOTION, WARNING, Colour, pale
from rotorwash.view.knowledge import Knowledge


def in_units(text: str, units: Units) -> str:
    """The simulation writes its figures in kilograms and metres."""

    def convert(found: re.Match[str]) -> str:
        unit = units.mass if found[2] == "kg" else units.height._replace(step=10)
        return found[0] if unit.name == found[2] else unit.text(float(found[1].replace(",", "")))

    return re.sub(r"(?<![\d.,])(\d[\d,]*) (kg|m)\b(?!/)", convert, text)


def work_notice(known: Knowledge, event: work.WorkEvent) -> str:
    match event:
        case work.WorkChanged(stage="started" | "finished" | "stopped") if event.aircraft == PLAYER:
            words = event.text.removeprefix(f"{known.cast.flyers[PLAYER].name}: ")
            return "" if words == "the hook is clear" else words[:1].upper() + words[1:]
        case work.Boarded(by="hoist") | work.LoadReleased() if event.aircraft == PLAYER:
            return event.text
        case work.Found():
            return event.text
        case work.LoadDamaged() if known.frame.work.loads[event.load].aircraft == PLAYER:
            return "The load is ruined" if event.damage >= 1.0 else "The load is being damaged"
    return ""


def work_call(known: Knowledge, event: work.WorkEvent) -> tuple[str, Colour] | None:
    """A line for the radio log. Wingmen report their own jobs there."""
    flyers = known.cast.flyers
    match event:
        case work.Died() if any(
            each.person == event.person and each.is_known for each in known.frame.work.people
        ):
            return event.text, WARNING
        case work.Found():
            return event.text, MOTION
        case work.CrewDown() if flyers[event.aircraft].side is Side.FRIENDLY:
            return event.text, CAUTION
        case work.LoadReleased() if event.aircraft != PLAYER and flyers[event.aircraft].side is Side.FRIENDLY:
            return event.text, pale(FRIEND) if event.how == "set_down" else CAUTION
        case work.LoadDamaged() if event.damage >= 1.0:
            return event.text, WARNING
    return None
