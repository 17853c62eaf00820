"""Says what stands between people or cargo and their objective."""

from collections import Counter

from rotorwash.content.missions.cast import Cargo, Person
from rotorwash.content.missions.fitness import lack_of, shared_lack
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import distance_m
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.external import bookings, hook
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.state import State


def loss_in_words(model: Model, state: State, objective: Objective, lost: list[int]) -> str:
    cast, many = model.cast, f"{len(lost)} lost" * (len(lost) > 1)
    if objective.loads:
        return many or f"{cast.cargo[lost[0]].name} is ruined"
    first = cast.people[lost[0]]
    fate = "has died" if bookings.is_out_of_it(model, state, lost[0]) else "is wounded"
    lack = first.aboard < 0 and shared_lack(
        [cast.flyers[each] for each in cast.flight], objective.kind, first
    )
    return (many or f"{first.name} {fate}") + (f"; nobody in the flight has {lack.what}" if lack else "")


def hindrance_to(
    model: Model, state: State, readings: Readings, objective: Objective, left: list[int], spare: int
) -> tuple[str, bool]:
    """And whether it is final: all who could have done the work are down, and no more can be spared."""
    cast, people, kind = model.cast, state.external.manifest.people, objective.kind
    living = [each for each in cast.flight if readings[each].alive]
    waiting: list[Person | Cargo] = [
        cast.cargo[each] if objective.loads else cast.people[each]
        for each in left
        if objective.loads or (people[each].where == "ground" and not people[each].delivered_to)
    ]
    stuck = [
        (each, lack)
        for each in waiting
        if (lack := shared_lack([cast.flyers[one] for one in living], kind, each))
    ]
    if len(stuck) > spare:
        subject, lack = stuck[0]
        had_it = not shared_lack([cast.flyers[each] for each in cast.flight], kind, subject)
        return f"nobody {'left ' * had_it}in the flight has {lack.what}", had_it
    able = [each for each in living if any(not lack_of(cast.flyers[each], kind, one) for one in waiting)]
    if able and all(state.crews.roster.crews[each].need == "damage" for each in able):
        return f"{cast.flyers[able[0]].name} has withdrawn, badly damaged", False
    if objective.loads:
        return _of_a_load(model, state, readings, objective, left[0], living), False
    counts = Counter(filter(None, (_of_a_person(state, objective, each) for each in left)))
    return ", ".join(f"{count} {words}" for words, count in counts.items()), False


def _of_a_load(
    model: Model, state: State, readings: Readings, objective: Objective, load: int, living: list[int]
) -> str:
    cast, place_m = model.cast, objective.place_m if objective.kind == "deliver" else None
    if state.external.loads[load].aircraft >= 0:
        return "on the hook"
    able = (each for each in living if not lack_of(cast.flyers[each], objective.kind, cast.cargo[load]))
    decks = [Deck(model, state, readings, each) for each in able]
    altitude_m = place_m and height_at(model.ground, *place_m)
    causes = [
        deck.load == NOTHING
        and (hook.why_too_heavy(deck, load) or hook.why_too_heavy(deck, load, altitude_m))
        for deck in decks
    ]
    if causes and all(causes):
        return str(causes[0])
    if place_m and state.external.manifest.berths[load].has_flown:
        off_m = distance_m(hook.place_of_load(state, load), place_m) - objective.radius_m
        return f"left {off_m:,.0f} m outside {objective.place_name}" if off_m > 0.0 else ""
    return ""


def _of_a_person(state: State, objective: Objective, person: int) -> str:
    one, kind = state.external.manifest.people[person], objective.kind
    if not one.is_known:
        return "not found yet"
    if kind == "hoist":
        return "taken by the door" if one.came_by == "door" and one.where != "ground" else ""
    if one.where == "aboard":
        return "aboard"
    if one.where != "ground" or not one.left_by or kind == "pick_up":
        return ""
    if kind == "rope_down" and one.left_by == "door":
        return "out by the door"
    return "walking in" if one.delivered_to == objective.place_name != "" else "put down elsewhere"
