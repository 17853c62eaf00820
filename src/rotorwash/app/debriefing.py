"""What the cards say of the objectives, the flight and the losses."""

from collections import Counter

from rotorwash.content.missions.cast import Cast, Flyer, Side
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.view.hud.cards import Entry
from rotorwash.view.hud.palette import FRIEND, MUTED, STANDING_COLOURS, WARNING
from rotorwash.view.knowledge import Knowledge

_MOST_OBJECTIVES = 8


def objective_entries(
    objectives: tuple[ObjectiveStatus, ...], most: int = _MOST_OBJECTIVES
) -> tuple[Entry, ...]:
    """The primary ones first. Where there are too many, those that are still open."""
    kept = sorted(objectives, key=lambda each: (each.standing != "open", not each.primary))[:most]
    entries: list[Entry] = []
    for is_primary, group in ((True, "Primary objectives"), (False, "Secondary objectives")):
        for index, each in enumerate(o for o in objectives if o in kept and o.primary == is_primary):
            colour = STANDING_COLOURS[each.standing]
            entries.append(Entry(each.title, standing_of(each), colour, "" if index else group))
    if more := len(objectives) - len(kept):
        entries.append(Entry(f"and {more} more", colour=MUTED))
    return tuple(entries)


def standing_of(objective: ObjectiveStatus) -> str:
    word = "" if objective.standing == "open" else objective.standing.capitalize()
    return ": ".join(part for part in (word, objective.detail) if part)


def flight_entries(cast: Cast) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for flyer in (each for each in cast.flyers if each.role == "wingman"):
        group = "solo" if flyer.group == "SOLO" else f"group {flyer.group}"
        words = f"{flyer.name}: {flyer.aircraft_id.upper()}, {group}"
        entries.append(Entry(words, "", FRIEND, "" if entries else "Wingmen"))
    return tuple(entries)


def armament(flyer: Flyer) -> str:
    rounds: Counter[str] = Counter()
    for store in flyer.profile.stores:
        rounds[store.chain.weapon.label] += store.chain.launcher.rounds
    return " · ".join(f"{label} ×{count:,}" for label, count in rounds.items())


def loss_entries(known: Knowledge) -> tuple[Entry, ...]:
    lost = [each for each in known.things.values() if each.destroyed and each.side is Side.FRIENDLY]
    entries = [Entry(each.name, colour=WARNING) for each in lost if each.entity in known.cast.flight]
    if others := len(lost) - len(entries):
        entries.append(Entry(f"{others} other friendly {'unit' if others == 1 else 'units'}", colour=WARNING))
    first, *rest = entries or [Entry("None", colour=MUTED)]
    return (first._replace(group="Losses"), *rest)
