"""Runs every comparison, and writes the page."""

from functools import cache

import jinja2

from validation import aircraft, dynamics, rotors
from validation.bench import FLEET, ROOT, USER_AIRCRAFT, Comparison, spec_of

PAGE = ROOT / "docs" / "validation.md"


@cache
def comparisons() -> dict[str, Comparison]:
    cases = (
        aircraft.uh60_hover,
        aircraft.uh60_level,
        aircraft.uh60_ground_effect,
        aircraft.uh60_pitch,
        aircraft.uh60_roll,
        aircraft.uh60_controls,
        aircraft.ah1s_hover,
        aircraft.ah1s_level,
        aircraft.ah1s_fuel,
        rotors.harrington,
        rotors.castles_gray,
        rotors.dingeldein,
        aircraft.md500_ceilings,
    )
    return {case.__name__: case() for case in cases}


@cache
def performances() -> list[aircraft.Performance]:
    return [row for each in (*FLEET, USER_AIRCRAFT) for row in aircraft.performance(each)]


def text() -> str:
    ceilings = [row for each in FLEET for row in aircraft.service_ceiling(each)]
    loader = jinja2.FileSystemLoader(ROOT / "validation")
    environment = jinja2.Environment(loader=loader, trim_blocks=True, keep_trailing_newline=True)
    return environment.get_template("page.md.jinja").render(
        comparisons=comparisons().values(),
        amount=_amount,
        performance=[(spec_of(row.aircraft).name, row) for row in performances() + ceilings],
        k_max_kt=aircraft.unlimited_top_speed_kt("k-max"),
        derivatives={kt: {each.name: each for each in dynamics.oh6_derivatives(kt)} for kt in (0, 40)},
        main_terms=dynamics.MAIN_TERMS,
        columns=dynamics.COLUMNS,
    )


def _amount(comparison: Comparison, error: float) -> str:
    decimals = {"": 3, " ft": 0}.get(comparison.unit, 1)
    return f"{error:,.{decimals}f}{comparison.unit}"
