"""The order of things at each decision, and the state at the start."""

from operator import attrgetter

from rotorwash.base.tables import as_array, column, new_table
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.vector import Vec3, store
from rotorwash.content.missions.cast import Side
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.events import Event
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.sim.external import doors, hook, jobs, people
from rotorwash.sim.external.cargo import tend_load
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NO_FLOOR_M, NOTHING, Berth, External, Load, Manifest, Person, Rig
from rotorwash.sim.state.state import State


def new_external(model: Model) -> External:
    cast = model.cast
    everyone = [
        Person(
            "aboard" if each.aboard >= 0 else "ground",
            each.aboard,
            each.is_crew,
            each.injury,
            x_m=each.x_m,
            y_m=each.y_m,
            is_known=not each.is_missing,
        )
        for each in cast.people
    ]
    for one in everyone:
        one.has_litter = one.where == "aboard" and one.is_lying
    loads = new_table(Load, len(cast.cargo))
    for load, cargo in zip(loads, cast.cargo, strict=True):
        top_m = height_at(model.ground, cargo.x_m, cargo.y_m) + cargo.kind.height_m
        store(load.position_m, Vec3(cargo.x_m, cargo.y_m, top_m))
        load.aircraft, load.heading_rad, load.on_ground, load.floor_m = (
            NOBODY,
            cargo.heading_rad,
            1,
            NO_FLOOR_M,
        )
    return External(Manifest(everyone, [Rig() for _ in cast.flyers], [Berth() for _ in cast.cargo]), loads)


def tend(model: Model, state: State) -> list[Event]:
    manifest, events = state.external.manifest, list[Event]()
    for character, one in zip(model.cast.people, manifest.people, strict=True):
        if one.goal_m:
            people.walk(character, one)
    for load in range(len(manifest.berths)):
        events += tend_load(model, state, load)
        row = state.external.loads[load]
        if row.aircraft >= 0 and (row.has_parted or not state.aircraft[row.aircraft].alive):
            hook.release(deck := Deck(model, state, Readings(model, state), int(row.aircraft)), "parted")
            events += deck.events
    for aircraft, rig in enumerate(manifest.rigs):
        if rig.job:
            events += _work(Deck(model, state, Readings(model, state), aircraft))
    if state.tick % TICKS_PER_SECOND == 0:
        events += (
            *people.worsen(model, state),
            *people.find_the_missing(model, state),
            *_do_the_rounds(model, state),
        )
    return events


def has_any_to_carry(state: State) -> bool:
    manifest = state.external.manifest
    return bool(manifest.berths) or not all(map(attrgetter("is_crew"), manifest.people))


def _work(deck: Deck) -> list[Event]:
    if deck.now.alive:
        jobs.work(deck)
    else:
        _break_off(deck)
    return deck.events


def _break_off(deck: Deck) -> None:
    """Whoever was on the line shares the fate of those inside."""
    if deck.rig.job in ("hoist", "rope_down") and deck.rig.subject != NOTHING:
        deck.people[deck.rig.subject].where = "aboard"
    deck.end_job("stopped", "work stopped")


def _do_the_rounds(model: Model, state: State) -> list[Event]:
    """Of the aircraft that are on the ground."""
    events, fleet, is_wanted = list[Event](), as_array(state.aircraft), has_any_to_carry(state)
    is_whole, is_down = fleet["alive"].tolist(), (fleet["airborne_ticks"] == 0).tolist()
    for aircraft, rig in enumerate(state.external.manifest.rigs):
        if rig.is_abandoned:
            continue
        if is_whole[aircraft] and not is_down[aircraft]:
            rig.doors_are_shut, rig.grounded_s = False, 0
        elif _is_down_for_good(state, aircraft):
            _abandon(deck := Deck(model, state, Readings(model, state), aircraft))
            events += deck.events
        elif is_wanted and is_whole[aircraft] and not rig.doors_are_shut and not rig.job:
            _open_up(deck := Deck(model, state, Readings(model, state), aircraft))
            events += deck.events
    return events


def _is_down_for_good(state: State, index: int) -> bool:
    aircraft = state.aircraft[index]
    if not aircraft.alive:
        # A wreck that sinks has struck the water by now.
        return bool(aircraft.impact_mps > 0.0 and abs(aircraft.velocity_mps.z) < 1.0)
    is_broken = aircraft.engines_running == 0.0 or aircraft.second.driven == 0.0
    return bool(
        is_broken and index != PLAYER and abs(aircraft.velocity_mps.x) + abs(aircraft.velocity_mps.y) < 1.0
    )


def _abandon(deck: Deck) -> None:
    """Those who have arrived are let off first, and a load is left for another aircraft to take."""
    if deck.rig.job == "drop_off" and deck.is_at_rest:
        return
    if deck.rig.job:
        _break_off(deck)
    if deck.load != NOTHING:
        hook.release(deck, "set_down")
    if deck.now.alive and deck.is_at_rest and doors.bound_to_leave(deck):
        jobs.begin(deck, "drop_off", is_ordered=False)
    else:
        people.sit_out_a_wreck(deck)


def _open_up(deck: Deck) -> None:
    """Nobody has to tell a crew to let off those who have arrived, or to take on those who are waiting."""
    is_present = column(deck.state.battle.actors, "present")[deck.aircraft]
    if deck.flyer.side != Side.FRIENDLY or not deck.is_at_rest or not is_present:
        return
    if doors.bound_to_leave(deck):
        jobs.begin(deck, "drop_off", is_ordered=False)
    elif doors.would_board(deck, is_ordered=False):
        jobs.begin(deck, "pick_up", is_ordered=False)
