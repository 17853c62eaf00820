"""What became of the people and the cargo: who and what was delivered, left behind or lost."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.work import Alighted, Died, LoadHooked, LoadReleased, LoadSeen, PersonSeen
from rotorwash.records.history.work import WorkPlayer
from rotorwash.records.recording import Recording
from rotorwash.records.reports.tally import name_of

Fate = Literal["delivered", "aboard", "left", "missing", "died", "ruined"]
_FATES: tuple[Fate, ...] = get_args(Fate)


class Consigned(NamedTuple):
    """One delivery or death, or how one who was not delivered stood at the end."""

    kind: Literal["person", "load"]
    name: str
    party: str
    """Those that a person stays with. For a load, its own name."""
    fate: Fate
    state: str
    """A person's health, or a load's: `intact`, `12% damaged` or `ruined`."""
    time_s: float | None
    place: str
    """Where it was delivered."""
    by: str
    """The callsign of the aircraft that delivered it, or that had it aboard."""
    how: str
    """Of a delivery: `door`, `rope`, `sling`, or `dropped`."""
    x_m: float
    y_m: float


class Lot(NamedTuple):
    """Those of one party who fared alike."""

    last: Consigned
    number: int

    @property
    def name(self) -> str:
        return self.last.name if self.number == 1 else f"{self.last.party} ({self.number})"

    @property
    def words(self) -> str:
        last = self.last
        match last.fate:
            case "delivered":
                return f"to {last.place}" + {"rope": ", by rope", "dropped": ", dropped"}.get(last.how, "")
            case "aboard":
                return "still on the hook" if last.kind == "load" else "still aboard"
            case "died" if last.by:
                return "aboard"
        return {"missing": "never found", "left": "on the ground", "died": "on the ground"}.get(last.fate, "")


def deliveries(recording: Recording) -> list[Consigned]:
    """Deliveries first, in their order. Bystanders who were never carried or harmed are left out."""
    end = WorkPlayer(recording.work, recording.track.ticks).at(recording.ticks)
    events: dict[tuple[str, int], list[Alighted | Died | LoadHooked | LoadReleased]] = {}
    for event in recording.events:
        if isinstance(event, Alighted | Died):
            events.setdefault(("person", event.person), []).append(event)
        elif isinstance(event, LoadHooked | LoadReleased):
            events.setdefault(("load", event.load), []).append(event)
    found = [
        *(
            row
            for each in end.people
            for row in _of_person(recording, each, events.get(("person", each.person), []))
        ),
        *(
            row
            for each in end.loads
            for row in _of_load(recording, each, events.get(("load", each.load), []))
        ),
    ]
    return sorted(found, key=_order)


def lots(consigned: Sequence[Consigned]) -> list[Lot]:
    groups: dict[object, list[Consigned]] = {}
    for each in consigned:
        alike = each._replace(name="", time_s=None, x_m=0.0, y_m=0.0)
        groups.setdefault(alike, []).append(each)
    return sorted((Lot(group[-1], len(group)) for group in groups.values()), key=lambda lot: _order(lot.last))


def _order(each: Consigned) -> tuple[int, float]:
    return _FATES.index(each.fate), each.time_s or 0.0


def _of_person(recording: Recording, end: PersonSeen, events: Sequence[object]) -> Iterator[Consigned]:
    character, rows = recording.scenario.cast.people[end.person], recording.work.rows_of("people", end.person)

    def entry(fate: Fate, then: PersonSeen, sample: int, time_s: float | None) -> Consigned:
        place_m, by = (then.x_m, then.y_m), ""
        if then.aircraft >= 0:
            place_m, by = _aircraft_m(recording, then.aircraft, sample), name_of(recording, then.aircraft)
        return Consigned(
            "person", character.name, character.party, fate, then.health, time_s, "", by, "", *place_m
        )

    alightings = [each for each in events if isinstance(each, Alighted)]
    for event in (each for each in alightings if each.place):
        sample = _sample_of(recording, event.tick)
        then = end._replace(aircraft=event.aircraft, health=event.health)
        yield entry("delivered", then, sample, event.time_s)._replace(place=event.place, how=event.by)
    if end.health == "killed" and character.injury < 1.0:
        sample, then = next(row for row in rows if row[1].health == "killed")
        told_s = (each.time_s for each in events if isinstance(each, Died))
        yield entry("died", then, sample, next(told_s, float(recording.track.times_s[sample])))
    elif end.aircraft >= 0:
        yield entry("aboard", end, -1, None)
    elif not end.is_known:
        yield entry("missing", end, -1, None)
    elif end.is_waiting or (not end.delivered_to and (alightings or _is_named(recording, end.person))):
        yield entry("left", end, -1, None)


def _is_named(recording: Recording, person: int) -> bool:
    """By an objective, which may have failed or not yet begun, so that the person no longer waits."""
    return any(person in each.people for each in recording.scenario.objectives)


def _of_load(recording: Recording, end: LoadSeen, events: Sequence[object]) -> Iterator[Consigned]:
    name, rows = recording.scenario.cast.cargo[end.load].name, recording.work.rows_of("loads", end.load)

    def entry(fate: Fate, then: LoadSeen, time_s: float | None, aircraft: int) -> Consigned:
        state = (
            "ruined"
            if then.damage >= 1.0
            else f"{then.damage:.0%} damaged"
            if then.damage >= 0.005
            else "intact"
        )
        by = name_of(recording, aircraft) if aircraft >= 0 else ""
        return Consigned("load", name, name, fate, state, time_s, "", by, "", then.x_m, then.y_m)

    carrier = -1
    for event in events:
        if isinstance(event, LoadHooked):
            carrier = event.aircraft
        elif isinstance(event, LoadReleased) and event.place:
            sample = _sample_of(recording, event.tick)
            then = next((row for at, row in rows if at >= sample), end)
            how = "sling" if event.aircraft >= 0 else "dropped"
            yield entry("delivered", then, event.time_s, carrier)._replace(place=event.place, how=how)
    if end.damage >= 1.0:
        tick = recording.track.ticks[next(at for at, row in rows if row.damage >= 1.0)]
        yield entry("ruined", end, int(tick) / TICKS_PER_SECOND, carrier)
    elif end.aircraft >= 0:
        yield entry("aboard", end, None, end.aircraft)
    elif not end.delivered_to:
        yield entry("left", end, None, -1)


def _sample_of(recording: Recording, tick: int) -> int:
    """The first at or after it."""
    return int(np.searchsorted(recording.track.ticks, tick))


def _aircraft_m(recording: Recording, aircraft: int, sample: int) -> tuple[float, float]:
    columns = recording.track.columns
    return float(columns["x_m"][sample, aircraft]), float(columns["y_m"][sample, aircraft])
