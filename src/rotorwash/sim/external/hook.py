"""Hooking a load on, and letting it go."""

import math
from typing import Literal

import numpy as np

from rotorwash.base.tables import as_array
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import HoverUnmet
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.work import LoadHooked, LoadReleased
from rotorwash.sim.external.bookings import is_load_waiting, load_bound_for
from rotorwash.sim.external.deck import WITHIN_M, Deck
from rotorwash.sim.external.rigging import fastest_mps
from rotorwash.sim.external.sling import STRETCH
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.state import State

REACH_M = 4.0
HEADROOM_M = 1.5
"""A load must leave a pilot this much height to hover in."""
_HOOKS_ON_S, _UNHOOKS_S = 4.0, 1.0


def place_of_load(state: State, load: int) -> Point:
    x_m, y_m, _ = as_array(state.external.loads)["position_m"].item(load)
    return x_m, y_m


def loads_near(deck: Deck, around: Point, within_m: float) -> list[int]:
    """Those that could be lifted. One right at the point comes first, then any that an objective wants."""
    model, state = deck.model, deck.state
    taken = {
        each.subject for each in state.external.manifest.rigs if each.job == "lift" and each is not deck.rig
    }
    ranges_m = {
        n: range_m
        for n, each in enumerate(state.external.loads)
        if each.aircraft == NOBODY and each.on_ground and each.damage < 1.0 and n not in taken
        if (range_m := distance_m(around, place_of_load(state, n))) <= within_m
    }

    def rank(load: int) -> tuple[bool, bool, float]:
        is_aside = ranges_m[load] > 1.5 * REACH_M
        return is_aside, is_aside and not is_load_waiting(model, state, load), ranges_m[load]

    return sorted(ranges_m, key=rank)


def nearest_load(deck: Deck) -> int:
    return next(iter(loads_near(deck, deck.here, WITHIN_M)), NOTHING)


def why_no_hook(deck: Deck) -> str:
    if not deck.flyer.equipment.hook:
        return f"the {deck.flyer.aircraft.name} has no cargo hook"
    return "there is a load on the hook already" if deck.load != NOTHING else ""


def why_too_heavy(deck: Deck, load: int, altitude_m: float | None = None) -> str:
    """By the hook, the airframe and the power at the load's own altitude, unless another is given."""
    cargo, hook = deck.model.cast.cargo[load], deck.flyer.equipment.hook
    assert hook
    where = "there" if altitude_m else "here"
    power_kg = deck.margin_kg(altitude_m or float(deck.state.external.loads[load].position_m.z))
    airframe_kg = deck.flyer.aircraft.mass.greatest_kg - deck.now.mass_kg
    limit_kg, limit = min(
        (hook.greatest_kg, "the hook takes"),
        (max(airframe_kg, 0.0), "the greatest mass leaves"),
        (max(power_kg, 0.0), f"the power {where} lifts"),
    )
    if cargo.mass_kg <= limit_kg:
        return ""
    over_kg = math.ceil(cargo.mass_kg - limit_kg)
    figures = f"it weighs {cargo.mass_kg:,.0f} kg, and {limit} {int(limit_kg):,} kg"
    return f"{cargo.name} is {over_kg:,} kg too heavy: {figures}"


def why_not_lift(deck: Deck) -> str:
    if why := why_no_hook(deck):
        return why
    load = nearest_load(deck)
    return f"there is no load within {WITHIN_M:.0f} m" if load == NOTHING else why_too_heavy(deck, load)


def why_not_deliver(deck: Deck) -> str:
    return "nothing is on the hook" if deck.load == NOTHING else ""


def begin_lift(deck: Deck) -> None:
    load = deck.rig.subject = nearest_load(deck)
    deck.rig.spot_m, deck.rig.reach_m = place_of_load(deck.state, load), REACH_M


def begin_deliver(deck: Deck) -> None:
    """Where it is bound, if that is near. Otherwise it is set down wherever the pilot likes."""
    load = deck.rig.subject = deck.load
    bound = load_bound_for(deck.model, deck.state, load)
    if bound and bound.holds(deck.here, WITHIN_M):
        deck.rig.spot_m, deck.rig.reach_m = bound.place_m, bound.radius_m


def highest_m(deck: Deck, load: int) -> float:
    """The gate, or what the sling allows if that is less: it must reach, or the load be on the ground."""
    return min(float(deck.state.pilots[deck.aircraft].gate_m), deck.now.agl_m - _short_by_m(deck, load))


def _short_by_m(deck: Deck, number: int) -> float:
    """How much lower the hook must be for the sling to reach, from anywhere over the spot."""
    load, sling, hook = (
        deck.state.external.loads[number],
        deck.model.rigging.slings[number],
        deck.flyer.equipment.hook,
    )
    assert hook
    is_hooked, hook_m = load.aircraft == deck.aircraft, deck.point_m(hook.place)
    reach_m = sling.length_m if is_hooked else math.sqrt(sling.length_m * sling.length_m - REACH_M * REACH_M)
    is_over_it = not is_hooked and deck.range_m(place_of_load(deck.state, number)) < 3.0 * REACH_M
    top_m = load.position_m.z if is_over_it else height_at(deck.model.ground, *deck.here) + sling.height_m
    return float(hook_m.z - top_m - reach_m)


def lift(deck: Deck) -> None:
    rig, hook = deck.rig, deck.flyer.equipment.hook
    load = deck.state.external.loads[rig.subject]
    assert hook
    if load.aircraft != NOBODY or load.damage >= 1.0:
        deck.end_job("stopped", "the load is gone")
        return
    rig.spot_m, unmet = place_of_load(deck.state, rig.subject), deck.now.hover_unmet
    if distance_m(deck.point_m(hook.place)[:2], rig.spot_m) > REACH_M:
        unmet |= HoverUnmet.OFF_THE_SPOT.value
    if _short_by_m(deck, rig.subject) > 0.0:
        unmet |= HoverUnmet.TOO_HIGH.value
    if not _has_worked(deck, unmet, _HOOKS_ON_S):
        return
    if why := why_too_heavy(deck, rig.subject):
        deck.end_job("stopped", why)
    else:
        _hook_on(deck, rig.subject)
        deck.end_job("finished", "load hooked on; take up the slack gently")


def deliver(deck: Deck) -> None:
    """A landing beside the load does as well as a hover."""
    rig, load = deck.rig, deck.state.external.loads[deck.rig.subject]
    unmet = 0 if deck.is_at_rest else deck.now.hover_unmet
    if not load.on_ground:
        unmet |= HoverUnmet.TOO_HIGH.value
    if rig.spot_m and distance_m(place_of_load(deck.state, rig.subject), rig.spot_m) > rig.reach_m:
        unmet |= HoverUnmet.OFF_THE_SPOT.value
    if _has_worked(deck, unmet, _UNHOOKS_S):
        release(deck, "set_down")


def release(deck: Deck, how: Literal["set_down", "emergency", "parted"]) -> None:
    model, state, number = deck.model, deck.state, deck.load
    load, name = state.external.loads[number], model.cast.cargo[number].name
    load.aircraft, load.tension_n, load.has_parted = NOBODY, 0.0, 0
    slung = as_array(state.aircraft)["slung"]
    slung[deck.aircraft] = np.zeros((), slung.dtype)
    bound = load_bound_for(model, state, number)
    is_there = bound and how == "set_down" and load.damage < 1.0 and bound.holds(place_of_load(state, number))
    place = state.external.manifest.berths[number].delivered_to = bound.name if bound and is_there else ""
    words = {
        "set_down": f"{name} is delivered to {place}" if place else f"{name} is set down",
        "emergency": f"{deck.flyer.name} has dropped {name}",
        "parted": f"{deck.flyer.name} has lost {name}: the sling has parted",
    }[how]
    deck.events.append(LoadReleased(state.tick, words, deck.aircraft, number, how, place))
    if deck.rig.job == "deliver":
        deck.end_job("finished" if how == "set_down" else "stopped", "the hook is clear")


def _has_worked(deck: Deck, unmet: int, seconds: float) -> bool:
    deck.rig.worked_ticks += TICKS_PER_DECISION * deck.pass_gate(unmet)
    return deck.rig.worked_ticks >= seconds * TICKS_PER_SECOND


def attach(model: Model, state: State, index: int, number: int) -> None:
    aircraft, sling = state.aircraft[index], model.rigging.slings[number]
    state.external.loads[number].aircraft = index
    state.external.manifest.berths[number].delivered_to = ""
    slung, over_gear_m = aircraft.slung, model.rigging.hooks[index].over_gear_m
    slung.mass_kg, slung.drag_m2 = sling.mass_kg, sling.drag_m2
    slung.hang_m = (1.0 + STRETCH) * sling.length_m + sling.height_m - over_gear_m
    slung.fastest_mps = fastest_mps(sling, aircraft.sensed.density)


def _hook_on(deck: Deck, number: int) -> None:
    state, cargo = deck.state, deck.model.cast.cargo[number]
    attach(deck.model, state, deck.aircraft, number)
    text = f"{deck.flyer.name} has {cargo.name} on the hook, {cargo.mass_kg:,.0f} kg"
    deck.events.append(LoadHooked(state.tick, text, deck.aircraft, number))
