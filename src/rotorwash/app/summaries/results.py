"""What the menus and the cards say of the objectives, the crews, what they carried and the losses."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rotorwash.content.missions.cast import Cast
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.work import Work
from rotorwash.readings import Units
from rotorwash.records.recording import Recording
from rotorwash.records.reports.tally import Fate, Pilot, Tally, type_of
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, STANDING_COLOURS, WARNING, Colour, faded
from rotorwash.view.hud.cards import Entry
from rotorwash.view.menus.widgets import Heading, Text, Widget

_MOST_TYPES = 4


def objective_entries(
    scenario: Scenario, objectives: Sequence[ObjectiveStatus], most: int
) -> tuple[Entry, ...]:
    """The primary ones first. Where there are too many, those that are still open."""
    kept = sorted(objectives, key=lambda each: (each.standing != "open", not each.primary))[:most]
    entries: list[Entry] = []
    for is_primary, group in ((True, "Primary objectives"), (False, "Secondary objectives")):
        for index, each in enumerate(o for o in objectives if o in kept and o.primary == is_primary):
            colour = STANDING_COLOURS[each.standing]
            entries.append(Entry(each.title, _standing_of(each), colour, "" if index else group))
    if more := len(objectives) - len(kept):
        entries.append(Entry(f"and {more} more", colour=MUTED))
    return tuple(entries) or (_route_entry(scenario, CAUTION),)


def objective_widgets(scenario: Scenario, objectives: Sequence[ObjectiveStatus]) -> list[Widget]:
    return _widgets(objective_entries(scenario, objectives, len(objectives)))


def result_widgets(recording: Recording, tally: Tally) -> list[Widget]:
    """The objectives as they ended, each with what it lacked."""
    if not tally.objectives:
        colour = {"success": MOTION, "failure": WARNING}.get(recording.outcome, CAUTION)
        return _widgets([_route_entry(recording.scenario, colour)])
    ended = [ObjectiveStatus(*each, None, number) for number, each in enumerate(tally.objectives)]
    return objective_widgets(recording.scenario, ended)


def crews(recording: Recording, tally: Tally) -> list[Pilot]:
    """The flight's. One unarmed aircraft has no battle, and so none in its tally."""
    end, flyer = recording.track.columns, recording.scenario.cast.flyers[PLAYER]
    fate: Fate = "on the ground" if end["on_ground"][-1, PLAYER] else "flying"
    fate = fate if end["alive"][-1, PLAYER] else "crashed"
    alone = Pilot(flyer.name, flyer.role, type_of(flyer), 0, 0, 0, 1.0, fate)
    return [each for each in tally.pilots if each.role != "ally"] or [alone]


def fate_of(pilot: Pilot, is_lost: bool) -> str:
    fate = (
        ("Forced down" if is_lost else "Landed") if pilot.fate == "on the ground" else pilot.fate.capitalize()
    )
    return fate + f", {1 - pilot.health:.0%} damaged" * (0.0 < pilot.health < 0.995)


def shooting_of(pilot: Pilot) -> str:
    return f"{pilot.kills:,} {'kill' if pilot.kills == 1 else 'kills'}" if pilot.shots else ""


def carried_widgets(cast: Cast, work: Work, units: Units) -> list[Widget]:
    places = Counter(
        each.delivered_to for each in work.people if each.delivered_to and each.health != "killed"
    )
    lines = [(f"{count} brought to {place}", MOTION) for place, count in places.most_common()]
    if loads := [cast.cargo[each.load] for each in work.loads if each.delivered_to]:
        what = loads[0].name if len(loads) == 1 else f"{len(loads)} loads"
        lines.append((f"{what} delivered, {units.mass.text(sum(each.mass_kg for each in loads))}", MOTION))
    if dead := sum(each.health == "killed" and cast.people[each.person].injury < 1.0 for each in work.people):
        lines.append((f"{dead} died", WARNING))
    if ruined := sum(each.damage >= 1.0 for each in work.loads):
        lines.append((f"{ruined} {'load' if ruined == 1 else 'loads'} ruined", WARNING))
    return _headed("People and loads", [Entry(text, "", colour) for text, colour in lines])


def loss_widgets(tally: Tally) -> list[Widget]:
    """It does not say how many enemies there were, which would spoil the next try."""
    entries = []
    for side in (each for each in tally.losses if each.lost):
        types = [f"{count} × {name}" for name, count in side.by_type.items()]
        detail = ", ".join(types[:_MOST_TYPES]) + ", …" * (len(types) > _MOST_TYPES)
        entries.append(
            Entry(f"{side.lost:,} {side.side}", detail, MOTION if side.side == "enemy" else WARNING)
        )
    return _headed("Losses", entries or [Entry("None", colour=MUTED)] * bool(tally.losses))


def _standing_of(objective: ObjectiveStatus) -> str:
    word = "" if objective.standing == "open" else objective.standing.capitalize()
    return ": ".join(part for part in (word, objective.detail) if part)


def _route_entry(scenario: Scenario, colour: Colour) -> Entry:
    return Entry(f"Fly the route, and land at {scenario.plan.route[-1].name}", "", colour, "Objective")


def _headed(heading: str, entries: Sequence[Entry]) -> list[Widget]:
    return [Heading(heading), *_widgets(entries)] if entries else []


def _widgets(entries: Iterable[Entry]) -> list[Widget]:
    widgets: list[Widget] = []
    for text, detail, colour, group in entries:
        widgets += [Heading(group)] if group else []
        widgets.append(Text(text, bullet=colour))
        widgets += [Text(detail, colour, 14, faded(MUTED, 0.0))] if detail else []
    return widgets
