"""The events of a recording that are worth jumping to."""

from typing import Literal, NamedTuple

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Cast, Side
from rotorwash.protocol import combat, events, work
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.records.recording import Recording

Tone = Literal["good", "bad", "plain"]

MOST = 300
_AGAIN_AFTER_TICKS = 10 * TICKS_PER_SECOND
_STANDINGS: dict[str, Tone] = {"met": "good", "failed": "bad", "success": "good", "failure": "bad"}


class Highlight(NamedTuple):
    tick: int
    text: str
    tone: Tone


def highlights(recording: Recording) -> list[Highlight]:
    """A run of like events counts as its first. Of very many, an even share is given."""
    found, last_ticks = [], dict[str, int]()
    shot_down = {each.entity for each in recording.events if isinstance(each, combat.Destroyed)}
    for event in recording.events:
        if isinstance(event, events.Crashed) and event.aircraft in shot_down:
            continue
        if tone := _tone(event, recording.scenario.cast):
            text = _words(event, recording.scenario.cast)
            if text not in last_ticks or event.tick - last_ticks[text] > _AGAIN_AFTER_TICKS:
                found.append(Highlight(event.tick, text, tone))
            last_ticks[text] = event.tick
    return found[:: 1 + (len(found) - 1) // MOST] if found else []


def _words(event: events.Event, cast: Cast) -> str:
    if isinstance(event, combat.Hit):
        return f"{cast.entities[event.entity].name} is hit"
    if isinstance(event, events.Crashed):
        return f"{cast.entities[event.aircraft].name} is down"
    return str(event)


def _tone(event: events.Event, cast: Cast) -> Tone | None:
    match event:
        case combat.Destroyed(entity=entity) | events.Crashed(aircraft=entity):
            return "good" if cast.entities[entity].side is Side.ENEMY else "bad"
        case ObjectiveChanged(standing=standing) | events.MissionEnded(outcome=standing):
            return _STANDINGS.get(standing, "plain")
        case combat.Hit() if event.entity == PLAYER:
            return "bad"
        case combat.Warned(level=ThreatLevel.MISSILE) | events.Failed() if event.aircraft == PLAYER:
            return "bad"
        case combat.Fired() if event.entity == PLAYER:
            return "plain"
        case events.LiftedOff() | events.TouchedDown() | events.WaypointReached() if event.aircraft == PLAYER:
            return "plain"
        case work.Boarded() | work.Alighted() | work.LoadHooked() | work.LoadReleased():
            return "plain"
    return None
