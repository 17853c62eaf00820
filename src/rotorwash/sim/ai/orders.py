"""Orders to the flight: each is checked, and every wingman that it is for accepts it or says why not."""

import math
from typing import get_args

from msgspec.structs import astuple

from rotorwash.base.errors import quoted
from rotorwash.base.trig import TURN, bearing, cos, sin
from rotorwash.content.missions.cast import Group
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.separation import misfits
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol import orders
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.protocol.orders import Member, Order, OrderCommand, Separation, SetGroup, SetSeparation
from rotorwash.sim.ai.carrying.planning import GOING, consign
from rotorwash.sim.ai.going_home import EXCUSES, RESERVE_S, flying_s, homes
from rotorwash.sim.ai.landing import take_spot
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.tasks import path_m
from rotorwash.sim.ai.weaponry import can_hurt, is_gunship
from rotorwash.sim.combat import status
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.crews import Crew, Task
from rotorwash.sim.state.state import State

_MOST_POINTS: dict[str, int] = {
    "go_to": 1,
    "scout": 1,
    "land": 1,
    "follow_route": orders.MOST_POINTS,
    **dict.fromkeys(CARRYING, 1),
}
_SCOUTING_RADIUS_M, _SCOUTING_CORNERS = 500.0, 5
_DOING = {
    "route": "leading",
    "formation": "in formation",
    "go_to": "on the way",
    "hold": "holding",
    "attack": "attacking",
    "scout": "scouting",
    "land": "landing",
    "home": "going home",
    "pick_up": "picking up",
    "drop_off": "dropping off",
    "hoist": "hoisting",
    "rope_down": "roping down",
    "lift": "lifting",
    "deliver": "delivering",
    "rescue": "rescuing",
}


def give_order(model: Model, state: State, command: OrderCommand) -> list[Event]:
    """A command that makes no sense is `Refused`. A wingman who cannot obey says so on the radio."""
    if reason := _objection(model, state, command):
        return [Refused(state.tick, command, reason)]
    roster, readings = state.crews.roster, Readings(model, state)
    if isinstance(command, SetSeparation):
        roster.separation = Separation(*map(float, astuple(command.separation)))
        return []
    if isinstance(command, SetGroup):
        seat = Seat(model, state, readings, command.wingman - 1)
        seat.crew.group = command.group
        seat.say(
            "Flying solo." if command.group == "SOLO" else f"Joining group {command.group}.", "acknowledged"
        )
        return seat.events
    if command.task == "formation":
        roster.formation = command.formation
    seats = [Seat(model, state, readings, each) for each in _addressees(model, state, command)]
    for seat in seats:
        if excuse := _excuse(seat, command) or _obey(seat, command):
            seat.say(f"Unable. {excuse}.", "refused")
    return [event for seat in seats for event in seat.events]


def members(model: Model, state: State) -> tuple[Member, ...]:
    if len(model.cast.flight) == 1:
        return ()
    return tuple(
        Member(
            each,
            (crew := state.crews.roster.crews[each]).group,
            _doing(state, each, crew),
            status.policy_of(model, state, each).rules == "free",
            _ahead_m(crew.errand or crew.task),
        )
        for each in model.cast.flight
    )


def _doing(state: State, aircraft: int, crew: Crew) -> str:
    if not status.is_alive(state, aircraft):
        return "lost"
    if state.aircraft[aircraft].airborne_ticks == 0 and not state.external.manifest.rigs[aircraft].job:
        return "rearming" if crew.serviced_ticks else "on the ground"
    task = crew.errand or crew.task
    if job := state.external.manifest.rigs[aircraft].job:
        return _DOING[job]
    if crew.is_fighting and not crew.errand:
        return "attacking" if task.duty == "attack" else "engaged"
    if task.duty == "formation" and (task.place_m or task.is_owed):
        return "landing" if task.place_m else "joining"
    return _DOING.get(task.duty, task.duty)


def _ahead_m(task: Task) -> tuple[Point, ...]:
    return tuple(task.points_m) if task.is_owed or task.duty == "home" else ()


def _objection(model: Model, state: State, command: OrderCommand) -> str:
    if isinstance(command, SetSeparation):
        return _faulty_separation(command.separation)
    size = len(model.cast.flight)
    if size == 1:
        return "you have no wingmen"
    if isinstance(command, SetGroup):
        if type(command.wingman) is not int or not 2 <= command.wingman <= size:
            return _not_yours(command.wingman, size)
        if not status.is_alive(state, command.wingman - 1):
            return f"{model.cast.flyers[command.wingman - 1].name} is lost"
        return _not_among("group", command.group, get_args(Group))
    if command.to not in ("flight", "A", "B", *map(str, range(2, size + 1))):
        return _not_yours(command.to, size)
    return (
        _not_among("order", command.task, get_args(orders.Task))
        or _not_among("formation", command.formation, get_args(orders.Formation))
        or _faulty_points(model, command)
        or ("" if _addressees(model, state, command) else "nobody is there to take that order")
        or (_faulty_target(model, state) if command.task == "attack" else "")
    )


def _not_yours(who: object, size: int) -> str:
    wingmen = "your wingman is number 2" if size == 2 else f"your wingmen are numbers 2 to {size}"
    return f"{quoted(str(who))} is not in your flight; {wingmen}"


def _not_among(what: str, value: object, choices: tuple[str, ...]) -> str:
    return (
        ""
        if value in choices
        else f"there is no {what} {quoted(str(value))}; the choices are {', '.join(choices)}"
    )


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and -math.inf < value < math.inf and not isinstance(value, bool)


def _faulty_points(model: Model, order: Order) -> str:
    most, points = _MOST_POINTS.get(order.task, 0), order.points_m
    # With no place given, `land` lands where it is, and an order to carry finds its own.
    least = 0 if order.task in ("land", *CARRYING) else min(most, 1)
    if not isinstance(points, tuple | list) or not least <= len(points) <= most:
        return f"`{order.task}` takes " + {0: "no points", 1: "one point"}.get(
            most, f"from 1 to {most} points"
        )
    for number, point in enumerate(points, 1):
        if not isinstance(point, tuple | list) or len(point) != 2 or not all(map(_is_number, point)):
            return f"point {number} must be two finite numbers, x and y in metres"
        if not model.scenario.theatre.contains(*point):
            return f"point {number} is off the map"
    return ""


def _faulty_target(model: Model, state: State) -> str:
    target = status.target_of(state, PLAYER)
    if target == NOBODY:
        return "you have no target"
    if model.cast.entities[target].side == model.cast.flyers[PLAYER].side:
        return "your target is friendly"
    if not status.fair_game(model, state, model.cast.flyers[PLAYER].side)[target]:
        return "your target is not an enemy"
    is_gone = status.is_known_destroyed(state, model.cast.flyers[PLAYER].side, target)
    return "your target is already destroyed" if is_gone else ""


def _faulty_separation(separation: Separation) -> str:
    if not isinstance(separation, Separation) or not all(map(_is_number, astuple(separation))):
        return "each distance must be a finite number"
    return next((cause for _, cause in misfits(separation)), "")


def _addressees(model: Model, state: State, order: Order) -> list[int]:
    crews = state.crews.roster.crews
    return [
        each
        for each in model.cast.flight[1:]
        if (order.task == "regroup" or order.to in ("flight", crews[each].group, str(each + 1)))
        and status.is_alive(state, each)
    ]


def _excuse(seat: Seat, order: Order) -> str:
    if order.task in ("weapons_free", "weapons_hold"):
        return "" if seat.flyer.profile.stores else "I am unarmed"
    if seat.now.torque_available == 0.0:
        return "I have no power"
    if seat.crew.need and order.task != "return_to_base":
        return EXCUSES[seat.crew.need]
    if order.task == "attack" and not can_hurt(seat, status.target_of(seat.state, PLAYER)):
        if is_gunship(seat.flyer):
            return "Nothing aboard can hurt that"
        return "I have only door guns" if seat.flyer.profile.stores else "I am unarmed"
    if order.task in ("regroup", "formation") and not status.is_alive(seat.state, PLAYER):
        return "There is nobody to follow"
    if order.points_m:
        back_m = min(distance_m(order.points_m[-1], each) for each in homes(seat))
        if flying_s(seat, path_m(seat, list(order.points_m)) + back_m) + RESERVE_S > seat.endurance_s:
            return "I haven't the fuel to get there and home"
    return ""


def _obey(seat: Seat, order: Order) -> str:
    """Returns an excuse if it turns out that it cannot."""
    points_m = [(float(x_m), float(y_m)) for x_m, y_m in order.points_m]
    match order.task:
        case "weapons_free" | "weapons_hold":
            is_free = order.task == "weapons_free"
            status.set_rules(seat.state, seat.aircraft, "free" if is_free else "hold")
            seat.say("Copy.", "acknowledged")
            seat.say("Weapons free." if is_free else "Weapons hold.", "done")
            return ""
        case "regroup" | "formation":
            task = Task("formation")
            words = "Rejoining" if order.task == "regroup" else f"Going to {order.formation}"
        case "go_to" | "follow_route":
            task, words = (
                Task("go_to", points_m),
                "On my way" if order.task == "go_to" else "Following the route",
            )
        case "hold":
            task, words = Task("hold", [] if seat.now.on_ground else [seat.stopping_place]), "Holding"
        case "attack":
            target = status.target_of(seat.state, PLAYER)
            task, words = Task("attack", target=target), f"Attacking {seat.model.cast.entities[target].name}"
        case "scout":
            task, words = Task("scout", _round(seat, points_m[0])), "Going to take a look"
        case "land":
            task, words = Task("land", points_m or [seat.stopping_place]), "Landing"
            if seat.now.on_ground and not points_m:
                task.place_m = seat.here
            elif not take_spot(seat, task, task.points_m[0]):
                return "There is no clear, level ground near there"
        case "return_to_base":
            task, words = Task("home", [min(homes(seat), key=seat.range_m)]), "Returning to base"
        case duty:
            if isinstance(made := consign(seat, duty, points_m[0] if points_m else None), str):
                return made
            task, words = made, GOING[duty]
    seat.new_task(task)
    owing = seat.crew.errand or task
    owing.is_owed, owing.progress_tick = True, seat.state.tick
    seat.say(f"{words}.", "acknowledged")
    return ""


def _round(seat: Seat, centre: Point) -> list[Point]:
    """Once round a place, from the side that it comes from."""
    from_rad = bearing(seat.here[0] - centre[0], seat.here[1] - centre[1])
    turns_rad = (from_rad + TURN * (each + 1) / _SCOUTING_CORNERS for each in range(_SCOUTING_CORNERS))
    return [
        (centre[0] + _SCOUTING_RADIUS_M * sin(a), centre[1] + _SCOUTING_RADIUS_M * cos(a)) for a in turns_rad
    ]
