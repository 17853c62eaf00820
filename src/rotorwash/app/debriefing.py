"""What the cards say of the objectives, the flight, what it carries and the losses."""

from collections import Counter

from rotorwash.content.missions.cast import Cast, Flyer, Side
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.work import Work
from rotorwash.readings import Units
from rotorwash.view.hud.cards import Entry
from rotorwash.view.hud.palette import CAUTION, FRIEND, MOTION, MUTED, STANDING_COLOURS, WARNING, faded
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.menus.widgets import Heading, Text, Widget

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


def fittings(flyer: Flyer, units: Units) -> str:
    """What it can carry, and with what."""
    fitted = flyer.equipment
    parts = (
        fitted.cabin.seats and f"{fitted.cabin.seats} seats",
        fitted.cabin.litters and f"{fitted.cabin.litters} litters",
        fitted.hoist and "hoist",
        fitted.fast_rope and "fast rope",
        fitted.hook and f"hook for {units.mass.text(fitted.hook.greatest_kg)}",
    )
    return " · ".join(part for part in parts if part)


def carried_entries(cast: Cast, work: Work, units: Units) -> tuple[Entry, ...]:
    places = Counter(
        each.delivered_to for each in work.people if each.delivered_to and each.health != "killed"
    )
    lines = [(f"{count} brought to {place}", MOTION) for place, count in places.most_common(3)]
    if loads := [cast.cargo[each.load] for each in work.loads if each.delivered_to]:
        what = loads[0].name if len(loads) == 1 else f"{len(loads)} loads"
        lines.append((f"{what} delivered, {units.mass.text(sum(each.mass_kg for each in loads))}", MOTION))
    if dead := sum(each.health == "killed" and cast.people[each.person].injury < 1.0 for each in work.people):
        lines.append((f"{dead} died", WARNING))
    if ruined := sum(each.damage >= 1.0 for each in work.loads):
        lines.append((f"{ruined} {'load' if ruined == 1 else 'loads'} ruined", WARNING))
    return tuple(
        Entry(text, "", colour, "" if row else "Carried") for row, (text, colour) in enumerate(lines)
    )


def loss_entries(known: Knowledge) -> tuple[Entry, ...]:
    lost = [each for each in known.things.values() if each.destroyed and each.side is Side.FRIENDLY]
    entries = [Entry(each.name, colour=WARNING) for each in lost if each.entity in known.cast.flight]
    if others := len(lost) - len(entries):
        entries.append(Entry(f"{others} other friendly {'unit' if others == 1 else 'units'}", colour=WARNING))
    first, *rest = entries or [Entry("None", colour=MUTED)]
    return (first._replace(group="Losses"), *rest)


def objective_widgets(scenario: Scenario, objectives: tuple[ObjectiveStatus, ...]) -> list[Widget]:
    route = Entry(f"Fly the route, and land at {scenario.plan.route[-1].name}", "", CAUTION, "Objective")
    return _widgets(objective_entries(objectives, len(objectives)) or (route,))


def carried_widgets(cast: Cast, work: Work, units: Units) -> list[Widget]:
    return _widgets(carried_entries(cast, work, units))


def loss_widgets(known: Knowledge) -> list[Widget]:
    return _widgets(loss_entries(known))


def _widgets(entries: tuple[Entry, ...]) -> list[Widget]:
    widgets: list[Widget] = []
    for text, detail, colour, group in entries:
        widgets += [Heading(group)] if group else []
        widgets.append(Text(text, bullet=colour))
        widgets += [Text(detail, colour or MUTED, 14, faded(MUTED, 0.0))] if detail else []
    return widgets
