"""Finds work that the flight could not do where the mission puts it, by the rules that its crews go by."""

from collections.abc import Callable, Iterator
from functools import cache

from rotorwash.base.errors import quoted
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.fitness import lack_of
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point, distance_m, in_words
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE
from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.ai.carrying.loads import spots_for_a_load
from rotorwash.sim.ai.carrying.people import FURTHEST_WALK_M
from rotorwash.sim.ai.spots import landing_spot
from rotorwash.sim.external import hook, lines
from rotorwash.sim.external.bookings import NEAR_M
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.external.spots import hover_spots
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import build_model
from rotorwash.sim.start import initial_state

_CLEAR_IT = "add a clearing of 90 m there to `scenery.clearings`, or choose gentler ground"


def survey_work(scenario: Scenario) -> None:
    """An error holds every fault. Each aircraft is judged as it starts, less the fuel that it could burn."""
    if not any(each.people or each.loads for each in scenario.objectives):
        return
    model = build_model(scenario)
    state, reader = initial_state(model, 1, True), MissionReader(scenario.mission.document)
    for each in state.aircraft:
        each.fuel_kg *= 0.5
    readings = Readings(model, state)
    decks = [Deck(model, state, readings, each) for each in range(len(scenario.cast.flyers))]
    for index, objective in enumerate(scenario.objectives):
        hitches = list(_hitches(decks, objective, ("objectives", index)))
        is_hopeless = len(objective.people or objective.loads) - len(hitches) < objective.needed
        if hitches and is_hopeless and reader.is_flawless(hitches[0][0]):
            reader.refuse(*hitches[0])
    reader.raise_faults()


def _hitches(decks: list[Deck], objective: Objective, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """At most one for each person or load."""
    cast, kind = decks[0].model.cast, objective.kind

    def shared(aircraft: tuple[int, ...], why_not: Callable[[Deck], str]) -> str:
        causes = [why_not(decks[each]) for each in aircraft]
        return causes[0] if causes and all(causes) else ""

    for number in objective.loads:
        load = cast.cargo[number]
        able = tuple(each for each in cast.flight if not lack_of(cast.flyers[each], kind, load))
        if why := shared(able, lambda deck: _why_not_lift(deck, number)):  # noqa: B023 - called at once.
            yield load.written_at, why
        elif kind == "deliver" and (
            why := shared(able, lambda deck: _why_not_deliver(deck, number, objective))  # noqa: B023
        ):
            yield path, why

    @cache
    def why_not_fetched(able: tuple[int, ...], party: KeyPath) -> str:
        first = next(each for each in cast.people if each.written_at == party)
        return shared(able, lambda deck: _why_not_fetch(deck, (first.x_m, first.y_m), kind == "hoist"))

    @cache
    def why_not_brought(able: tuple[int, ...]) -> str:
        return shared(able, lambda deck: _why_not_bring(deck, objective))

    for person in (cast.people[each] for each in objective.people):
        crews = cast.flight if person.aboard < 0 else (person.aboard,)
        able = tuple(each for each in crews if not lack_of(cast.flyers[each], kind, person))
        if person.aboard < 0 and (why := why_not_fetched(able, person.written_at)):
            yield person.written_at, f"{quoted(person.party)} cannot be fetched: {why}"
        elif kind in BOUND_FOR_A_PLACE and (why := why_not_brought(able)):
            yield path, f"this can never be met: {why}"


def _why_not_lift(deck: Deck, load: int) -> str:
    if why := hook.why_too_heavy(deck, load):
        return f"even with half its fuel gone, {deck.flyer.name} finds that {why}; lower its `mass_kg`"
    place_m, highest_m = hook.place_of_load(deck.state, load), hook.highest_m(deck, load)
    if place_m == next(hover_spots(deck, place_m, highest_m - hook.HEADROOM_M), None):
        return ""
    name = quoted(deck.model.cast.cargo[load].name)
    return f"there is no room to hover within {highest_m:.0f} m over {name}; {_CLEAR_IT}"


def _why_not_deliver(deck: Deck, load: int, objective: Objective) -> str:
    assert objective.place_m
    if why := hook.why_too_heavy(deck, load, height_at(deck.model.ground, *objective.place_m)):
        return f"this can never be met: at {objective.place_name}, {why}; lower its `mass_kg`"
    if any(spots_for_a_load(deck, load, objective.place_m, objective.radius_m)):
        return ""
    cause = f"{objective.place_name} has no dry ground with room to hover low enough to set a load down"
    return f"this can never be met: {cause}; make it a pad"


def _why_not_fetch(deck: Deck, place_m: Point, by_hoist_only: bool) -> str:
    hoist = deck.flyer.equipment.hoist
    if hoist and any(lines.spots_for(deck, place_m, hoist)):
        return ""
    if hoist and by_hoist_only:
        return _no_hover(lines.highest_m(deck, hoist), in_words(place_m))
    return _why_no_landing(deck, place_m, FURTHEST_WALK_M, in_words(place_m))


def _why_not_bring(deck: Deck, objective: Objective) -> str:
    place_m, rope = objective.place_m, deck.flyer.equipment.fast_rope
    assert place_m
    if objective.kind == "drop_off" or not rope:
        return _why_no_landing(deck, place_m, objective.radius_m + NEAR_M, objective.place_name)
    has_room = any(lines.spots_for(deck, place_m, rope))
    return "" if has_room else _no_hover(lines.highest_m(deck, rope), objective.place_name)


def _no_hover(highest_m: float, where: str) -> str:
    cause = f"near {where} there is no room to hover within {highest_m:.0f} m of the ground"
    return f"{cause}; raise `hover_gate_m`, or {_CLEAR_IT}"


def _why_no_landing(deck: Deck, place_m: Point, within_m: float, where: str) -> str:
    model = deck.model
    has_a_pad = any(distance_m(each[1:3], place_m) <= within_m for each in model.plan.pads)
    if has_a_pad or landing_spot(model.scenery, place_m, deck.size_m, (), (min(within_m, 1500.0),)):
        return ""
    return f"there is no open, level ground to land on within {within_m:,.0f} m of {where}; add a pad there"
