"""Chooses what the player hears of each event, and keeps the radio log.

An event tells the truth about anyone, so only what the player's side could know gets through, and what
befalls another side is put in words of this module's own.
"""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Side
from rotorwash.protocol import combat
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.combat import o_clock
from rotorwash.protocol.events import Crashed, Event, MissionEnded, Refused, TouchedDown
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.protocol.orders import Order, Radio, SetGroup
from rotorwash.protocol.scenery import StructureCollapsed
from rotorwash.protocol.traffic import Cleared
from rotorwash.protocol.work import WorkCommand, WorkEvent
from rotorwash.readings import Units
from rotorwash.view.advice.work_news import in_units, work_call, work_notice
from rotorwash.view.drawing.palette import CAUTION, FRIEND, MOTION, MUTED, ROUTE, WARNING, WHITE, Colour, pale
from rotorwash.view.knowledge import Knowledge

_KEPT, _KILLS_KEPT, _OVERHEARD_KEPT = 400, 20, 60
_BETWEEN_CALLS_S = 4.0
_BETWEEN_HITS_S = 3.0
_RADIO_COLOURS = {"refused": CAUTION, "stuck": CAUTION, "message": WHITE}


class Line(NamedTuple):
    time_s: float
    text: str
    colour: Colour


class Kill(NamedTuple):
    time_s: float
    name: str
    place_m: Vec3


class Chatter:
    def __init__(self, is_a_lesson: bool = False) -> None:
        self._is_a_lesson = is_a_lesson
        """Its own panel then says how the objectives go."""
        self.log: deque[Line] = deque(maxlen=_KEPT)
        self.overheard: deque[Line] = deque(maxlen=_OVERHEARD_KEPT)
        """An airfield's calls to its aeroplanes, kept apart so that they never push out the flight's own."""
        self.kills: deque[Kill] = deque(maxlen=_KILLS_KEPT)
        """The player's latest, of those that were seen."""
        self._spotted: list[combat.Spotted] = []
        self._launchers: set[int] = set()
        """Those whose missiles the crew has been warned of."""
        self._quiet_until_s: dict[str, float] = {}

    def clear(self) -> None:
        self.log.clear()
        self.overheard.clear()
        self.kills.clear()
        self._spotted.clear()
        self._launchers.clear()
        self._quiet_until_s.clear()

    def hear(self, known: Knowledge, events: Iterable[Event], units: Units) -> list[str]:
        """Add to the log, and return the notices: what has happened to the player's own aircraft."""
        notices = []
        for event in events:
            if isinstance(event, Cleared):
                self.overheard.append(Line(event.time_s, str(event), MUTED))
                continue
            if notice := self._notice(known, event, units):
                is_work = isinstance(event, WorkEvent) or isinstance(
                    getattr(event, "command", None), WorkCommand
                )
                notices.append(in_units(notice, units) if is_work else notice)
            if call := self._call(known, event):
                self.log.append(
                    Line(event.time_s, in_units(call[0], units) if _is_refusal(event) else call[0], call[1])
                )
        # A column that comes into view is one call, and not one for each truck.
        if self._spotted and self._may_say("spotted", known.frame.time_s, _BETWEEN_CALLS_S):
            self.log.append(Line(known.frame.time_s, _contact_report(known, self._spotted, units), WHITE))
            self._spotted = []
        return notices

    def _may_say(self, subject: str, time_s: float, gap_s: float) -> bool:
        if time_s < self._quiet_until_s.get(subject, 0.0):
            return False
        self._quiet_until_s[subject] = time_s + gap_s
        return True

    def _notice(self, known: Knowledge, event: Event, units: Units) -> str:
        if isinstance(event, WorkEvent):
            return work_notice(known, event)
        match event:
            case combat.Hit(entity=entity) if entity == PLAYER:
                return "We are hit!" if self._may_say("hit", event.time_s, _BETWEEN_HITS_S) else ""
            case combat.Warned(level=ThreatLevel.MISSILE) if event.aircraft == PLAYER:
                self._launchers.add(event.entity)
                return ""
            case combat.GuidanceLost(cause="decoy") if event.target == PLAYER:
                return "The missile has gone for a decoy" if event.entity in self._launchers else ""
            case combat.GuidanceLost() | combat.Casualty() | combat.FireWithheld():
                return str(event) if event.entity == PLAYER else ""
            case ObjectiveChanged():
                return "" if self._is_a_lesson else str(event)
            case TouchedDown() if event.aircraft == PLAYER:
                return f"Touched down at {units.climb.text(event.sink_mps)}"
            case Refused():
                return str(event) if event.command.aircraft == PLAYER else ""
            # The end of a flight has a card of its own, and a threat has its display.
            case Crashed() | MissionEnded() | combat.Warned() | combat.Spotted():
                return ""
        return str(event) if getattr(event, "aircraft", None) == PLAYER else ""

    def _call(self, known: Knowledge, event: Event) -> tuple[str, Colour] | None:
        if isinstance(event, WorkEvent):
            return work_call(known, event)
        match event:
            case Radio() if event.speaker < 0 or _is_ours(known, event.speaker):
                return str(event), _RADIO_COLOURS.get(event.kind, pale(FRIEND))
            case Refused(command=Order() | SetGroup()):
                return str(event), CAUTION
            case ObjectiveChanged() if not self._is_a_lesson:
                return str(event), ROUTE
            case combat.Spotted():
                self._spotted.append(event)
            case combat.Hit() if event.by == PLAYER and (thing := known.find(event.entity)):
                is_news = thing.in_sight and not thing.destroyed and event.entity != PLAYER
                if is_news and self._may_say(f"hit {event.entity}", event.time_s, _BETWEEN_HITS_S):
                    if not thing.is_hostile:
                        return f"Gunner: check fire, we are hitting {thing.name}!", WARNING
                    return f"Gunner: {'hits' if event.amount > 0.0 else 'no effect'} on {thing.name}", WHITE
            case combat.Destroyed() if (thing := known.find(event.entity)) and thing.destroyed:
                if event.by == PLAYER and thing.side is Side.ENEMY:
                    self.kills.append(Kill(event.time_s, thing.name, thing.place_m))
                if thing.side is not Side.FRIENDLY:
                    return f"{thing.name} destroyed", MOTION if thing.side is Side.ENEMY else CAUTION
                if thing.look != "helicopter":
                    return f"{thing.name} is lost", WARNING
            case Crashed() if event.aircraft != PLAYER and _is_ours(known, event.aircraft):
                return f"{known.cast.flyers[event.aircraft].name} is down", WARNING
            case StructureCollapsed() if event.by == PLAYER:
                if self._may_say("collapse", event.time_s, _BETWEEN_HITS_S):
                    return str(event), WHITE
        return None


def _contact_report(known: Knowledge, calls: list[combat.Spotted], units: Units) -> str:
    """Whoever calls it, it is placed from the player's own aircraft."""
    first, *more = sorted(calls, key=lambda each: each.aircraft != PLAYER)
    text = str(first)
    if first.aircraft != NOBODY and (thing := known.find(first.entity)):
        caller = "Gunner" if first.aircraft == PLAYER else known.cast.flyers[first.aircraft].name
        range_m = round(math.dist(thing.place_m, known.here_m), -1)
        where = o_clock(known.off_the_nose_rad(thing.place_m))
        text = f"{caller}: {thing.name}, {where}, {units.distance(range_m)}"
    return f"{text} (+{len(more)})" if more else text


def _is_refusal(event: Event) -> bool:
    return isinstance(event, Radio) and event.kind in ("refused", "stuck")


def _is_ours(known: Knowledge, entity: int) -> bool:
    return known.cast.entities[entity].side is Side.FRIENDLY
