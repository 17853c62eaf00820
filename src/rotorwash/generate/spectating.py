"""A mission whose only purpose is to watch an airfield's traffic, parked out of its way."""

import json
from collections.abc import Iterator

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.base.trig import TURN
from rotorwash.base.units import DEGREE
from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.airfields.traffic import Operation
from rotorwash.content.checks.obstructions import way_at
from rotorwash.content.document import parse_document
from rotorwash.content.scenario import Scenario, scenario_on
from rotorwash.content.theatres.theatre import Theatre

_LONGEST_S = 6 * 3600.0 - 10.0
_STEP_M, _FURTHEST_M, _BEARINGS = 40, 4000, 16
_SPARE_M = 25.0
_MISSION = '''format = 1
title = {title}
theatre = {theatre}
time_limit_min = 360
briefing = """
You are parked out of the traffic's way. Tab swaps the map and the view from outside, the wheel zooms the \\
map, and the full stop speeds up time. You are free to fly: call the tower first."""

pads = [{{ name = "Viewpoint", x_m = {x_m}, y_m = {y_m} }}]
weather = {{ wind_from_deg = {from_deg}, wind_kt = {wind_kt} }}
player = {{ callsign = "Spotter", aircraft = "oh-6a", pad = "Viewpoint", heading_deg = {heading_deg} }}
objectives = [{{ title = "Watch the traffic", kind = "defend", targets = "player", hold_s = {seconds} }}]

[traffic]
airfield = {airfield}
mode = "{settings.mode}"
aircraft = {settings.aircraft}
clearances = "{settings.clearances}"
'''


def spectating(
    theatre: Theatre, traffic: Operation, stands: list[Xy], from_deg: float, wind_kt: float, seconds: float
) -> Scenario:
    """`stands` are those in use, which it parks beside."""
    field = traffic.field
    middle = Xy(*np.mean(stands or field.outline, axis=0).tolist())
    middle = min(stands, key=lambda each: (each - middle).length, default=middle)
    if not (place := next((each for each in _around(middle) if _is_fit(theatre, traffic, each)), None)):
        raise InputError("", "", f"{field.id} has no place to park that is out of the traffic's way")
    text = _MISSION.format(
        title=_toml(field.name),
        theatre=_toml(theatre.reference or field.id),
        airfield=_toml(field.id),
        x_m=round(place.x),
        y_m=round(place.y),
        heading_deg=round((middle - place).heading_rad / DEGREE),
        from_deg=from_deg,
        wind_kt=wind_kt,
        seconds=min(max(seconds, 1.0), _LONGEST_S),
        settings=traffic.settings,
    )
    return scenario_on(theatre, "airfield", parse_document(f"the traffic at {field.id}", text))


def _around(middle: Xy) -> Iterator[Xy]:
    for out_m in range(_STEP_M, _FURTHEST_M, _STEP_M):
        yield from (middle + toward(TURN * each / _BEARINGS) * out_m for each in range(_BEARINGS))


def _is_fit(theatre: Theatre, traffic: Operation, place: Xy) -> bool:
    """Inside the outline the ground is level and dry."""
    is_inside = theatre.contains(*place) and not traffic.field.beyond_m(np.array(place.x), np.array(place.y))
    is_inside = is_inside or not traffic.field.runways
    near = (place + toward(0.25 * TURN * each) * _SPARE_M for each in range(4))
    return is_inside and not any(way_at(traffic, each) for each in near)


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
