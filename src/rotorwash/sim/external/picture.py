"""Reads people, loads and rigs into a frame."""

from rotorwash.base.tables import as_array
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import Job
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import HoverUnmet
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import NO_WORK, LoadSeen, PersonSeen, RigSeen, Work
from rotorwash.sim.external import hook, jobs, lines
from rotorwash.sim.external.boarding import on_the_ground, place_of
from rotorwash.sim.external.bookings import is_waiting, load_bound_for
from rotorwash.sim.external.deck import WITHIN_M, Deck, why_unmet
from rotorwash.sim.external.people import pace_mps, worsening_per_s
from rotorwash.sim.external.step import has_any_to_carry
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.state import State


def work_of(model: Model, state: State, readings: Readings) -> Work:
    if not has_any_to_carry(state):
        return NO_WORK
    decks = [Deck(model, state, readings, each) for each in range(len(model.cast.flyers))]
    people = state.external.manifest.people
    return Work(
        tuple(_person(model, state, decks, n) for n, each in enumerate(people) if not each.is_crew),
        tuple(_load(model, state, n) for n in range(len(model.cast.cargo))),
        tuple(map(_rig, decks)),
    )


def _person(model: Model, state: State, decks: list[Deck], number: int) -> PersonSeen:
    one, character = state.external.manifest.people[number], model.cast.people[number]
    x_m, y_m, z_m, east_mps, north_mps = one.x_m, one.y_m, 0.0, 0.0, 0.0
    if one.aircraft < 0:
        z_m = height_at(model.ground, x_m, y_m)
    elif one.where != "aboard" and (line := lines.line_of(deck := decks[one.aircraft])):
        x_m, y_m, z_m = deck.point_m(line.place)
        z_m = max(
            z_m - (deck.rig.line_m if one.where == "hoist" else deck.rig.slid_m),
            height_at(model.ground, x_m, y_m),
        )
    if one.goal_m and (left_m := distance_m((x_m, y_m), one.goal_m)):
        east_mps, north_mps = (
            (to - at) * pace_mps(character, one) / left_m
            for to, at in zip(one.goal_m, (x_m, y_m), strict=True)
        )
    rate_per_s = worsening_per_s(character, one)
    return PersonSeen(
        number,
        one.where,
        one.aircraft,
        one.health,
        one.has_litter if one.aircraft >= 0 else one.is_lying,
        one.is_known,
        is_waiting(model, state, number),
        x_m,
        y_m,
        z_m,
        east_mps,
        north_mps,
        (1.0 - one.injury) / rate_per_s if rate_per_s else 0.0,
        one.delivered_to,
    )


def _load(model: Model, state: State, number: int) -> LoadSeen:
    load, loads = state.external.loads[number], as_array(state.external.loads)
    x_m, y_m, z_m = loads["position_m"].item(number)
    east_mps, north_mps, climb_mps = loads["velocity_mps"].item(number)
    z_m -= model.cast.cargo[number].kind.height_m
    return LoadSeen(
        number,
        int(load.aircraft),
        x_m,
        y_m,
        z_m,
        east_mps,
        north_mps,
        climb_mps,
        heading_rad=float(load.heading_rad),
        agl_m=0.0 if load.on_ground else max(z_m - height_at(model.ground, x_m, y_m), 0.0),
        tension_n=float(load.tension_n),
        damage=float(load.damage),
        delivered_to=state.external.manifest.berths[number].delivered_to,
    )


def _rig(deck: Deck) -> RigSeen:
    rig, line, room = deck.rig, lines.line_of(deck), deck.room()
    gate_m = float(deck.state.pilots[deck.aircraft].gate_m)
    if line:
        gate_m = lines.highest_m(deck, line)
    elif rig.job in ("lift", "deliver"):
        gate_m = hook.highest_m(deck, rig.subject)
    is_players = deck.aircraft == PLAYER and deck.now.alive and deck.flyer.side == Side.FRIENDLY
    offer = jobs.on_offer(deck) if is_players and not rig.job else None
    return RigSeen(
        deck.aircraft,
        rig.job,
        _words(deck),
        _unmet(deck),
        gate_m,
        _spot_on_offer_m(deck, offer) if offer else rig.spot_m,
        rig.reach_m,
        None if not line else "hoist" if rig.job == "hoist" else "rope",
        rig.line_m,
        deck.load,
        len(deck.passengers),
        room.seats,
        room.litters,
        offer,
        deck.margin_kg() if is_players else 0.0,
    )


def _unmet(deck: Deck) -> int:
    """A job that has just been ordered has yet to be put to the gate."""
    rig = deck.rig
    is_new = rig.job not in (None, "pick_up", "drop_off") and not rig.has_begun
    return rig.unmet or HoverUnmet.SETTLING.value * is_new


def _spot_on_offer_m(deck: Deck, offer: Job) -> Point | None:
    if offer == "lift":
        return hook.place_of_load(deck.state, hook.nearest_load(deck))
    if offer == "deliver":
        bound = load_bound_for(deck.model, deck.state, deck.load)
        return bound.place_m if bound else None
    if offer in ("hoist", "pick_up"):
        return min(
            (place_of(deck, each) for each in on_the_ground(deck, deck.here, WITHIN_M, True)),
            key=deck.range_m,
        )
    return None


def _words(deck: Deck) -> str:
    rig = deck.rig
    if not rig.job:
        return ""
    coming = [each for each in deck.people if each.called_by == deck.aircraft]
    if rig.job in ("pick_up", "drop_off"):
        if not deck.is_at_rest:
            return "land"
        return f"{len(coming)} to come" if rig.job == "pick_up" else f"{rig.moved} out"
    if rig.is_stopping:
        return "bringing the line in"
    if unmet := _unmet(deck):
        return why_unmet(unmet)
    if rig.job == "hoist":
        if rig.subject != NOTHING:
            return f"coming up, {len(coming)} more to go" if coming else "coming up, the last"
        return "hooking on" if rig.worked_ticks else f"cable going down, {len(coming)} to come"
    if rig.job == "rope_down":
        return f"{rig.moved} down"
    return "hooking on" if rig.job == "lift" else "unhooking"
