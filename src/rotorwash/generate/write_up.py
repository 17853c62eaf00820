"""Writes a planned sortie up: its briefing, and its tables in the order of the authoring guide."""

from typing import NamedTuple

from rotorwash.base.units import DEGREE
from rotorwash.content.missions.places import Point
from rotorwash.generate import words
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.flight import Fit
from rotorwash.generate.weather import Day
from rotorwash.generate.writing import Table, Value, at

_ARRAYS = (
    "pads",
    "zones",
    "people",
    "cargo",
    "routes",
    "units",
    "helicopters",
    "structures",
    "objectives",
    "triggers",
)
_TIME_LIMIT_MIN, _CARRYING_LIMIT_MIN = 25, 30
_SLOWEST_KT = 70


class Orders(NamedTuple):
    task: Task
    route: list[Point]
    day: Day
    flight: list[Fit]
    comes_home: bool


def write_up(draft: Draft, orders: Orders, comment: str) -> list[Table]:
    """The first holds the file's own keys, and leaves the theatre and the catalogue to be filled in."""
    dice, level, (task, route, day, flight, comes_home) = draft.dice, draft.level, orders
    is_afloat = draft.land.wet.flat[draft.land.cell(draft.home)]
    base = draft.base_name or f"{dice.pick(words.BASES)} {'Sandbank' if is_afloat else 'Base'}"
    theme = dice.pick(words.WAYPOINTS)
    names = [theme[each % len(theme)] + " 2" * (each // len(theme)) for each in range(len(route))]
    if comes_home:
        draft.add("objectives", kind="land", title=f"Land at {base}")
    head: dict[str, Value] = {
        "format": 1,
        "title": f"{dice.pick(words.MOODS)} {task.noun}",
        "theatre": None,
        "catalogue": None,
        "difficulty": level.name,
        "time": day.time,
        "time_limit_min": _CARRYING_LIMIT_MIN if task.burden else _TIME_LIMIT_MIN,
        "briefing": _briefing(draft, orders, base, names),
    }
    callsign = dice.pick(words.CALLSIGNS)
    carrier = next((f"{callsign} {number}" for number, each in enumerate(flight, 1) if each.carries), None)
    parts = [
        each._replace(keys={**each.keys, "aboard": carrier}) if "aboard" in each.keys else each
        for each in draft.tables
    ]
    player = {
        "callsign": f"{callsign} 1",
        **_aircraft(draft, flight[0]),
        "pad": base,
        "heading_deg": round(words.bearing_rad(draft.home, route[0]) / DEGREE) % 360,
    }
    groups = "AB" if len(flight) == 3 else "AABB" if len(flight) == 5 else "ABB"
    way: dict[str, Value] = {
        "speed_kt": 5 * dice.whole(18, 21) if draft.scale > 0.7 else _SLOWEST_KT,
        "height_ft": 10 * dice.whole(8, 12),
        "waypoints": [{"name": name, **at(point)} for name, point in zip(names, route, strict=True)],
    }
    tables = [
        Table("", head, f"{comment} It is an ordinary mission, so change what you like."),
        Table("[weather]", {key: value for key, value in day._asdict().items() if key != "time"}),
        Table("[[pads]]", {"name": base, "kind": "base", **at(draft.home)}, "It rearms and refuels."),
        Table("[player]", player, "Each aircraft has the fuel with which it can hover at this height."),
        *(
            Table("[[wingmen]]", {**_aircraft(draft, each), "group": group})
            for each, group in zip(flight[1:], groups, strict=False)
        ),
        Table("[route]", way, "The way that the enemy sees least of. It ends within sight of the action."),
        Table("[policy]", {"skill": level.enemy_skill}, "For all but the flight."),
        *(table for array in _ARRAYS for table in parts if table.header == f"[[{array}]]"),
    ]
    if clearings := [{**at(point), "radius_m": round(radius_m)} for point, radius_m in draft.clearings]:
        why = f"These keep the vehicles in the open{', and leave room for the work' * bool(task.burden)}."
        tables.append(Table("[scenery]", {"clearings": clearings}, why))
    return tables


def _aircraft(draft: Draft, fit: Fit) -> dict[str, Value]:
    return {
        "aircraft": fit.type_id,
        "loadout": fit.loadout,
        "fuel": fit.fuel,
        "skill": draft.level.flight_skill,
    }


def _briefing(draft: Draft, orders: Orders, base: str, waypoints: list[str]) -> str:
    dice, task = draft.dice, orders.task
    ending = dice.pick((" Then land at {}.", " Come home to {} afterwards.")) if orders.comes_home else ""
    if draft.intelligence:
        doubt = dice.pick(("Expect more.", "That may not be all.", "The report is some hours old."))
        threat = " ".join((*draft.intelligence, doubt))
    else:
        threat = dice.pick(("We know nothing of their air defence.", "No air defence has been seen so far."))
    advice = dice.pick(
        ("Keep low", "Stay down among the trees and folds", "Height will get you seen, so fly low")
    )
    flight = words.counted(each.type_id.upper() for each in orders.flight)
    way = f"You lead {flight} out of {base}. {advice}: the route goes by {words.listed(waypoints)}."
    if carrier := next((number for number, each in enumerate(orders.flight[1:], 2) if each.carries), None):
        way += f" Your own aircraft cannot do the carrying, so order number {carrier} to."
    return "\n\n".join((task.situation, task.orders + ending.format(base), threat, f"{way} {orders.day}"))
