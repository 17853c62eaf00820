"""Puts a whole sortie together, and tries another part of the theatre until one will do."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.content import lookup
from rotorwash.content.checks.placement import inspect_sites
from rotorwash.content.document import parse_document
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenario import Scenario, scenario_from
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.techref.catalogue import Catalogue, find_aircraft, load_catalogue
from rotorwash.content.theatres.theatre import SIZE_LIMIT_M, Theatre, load_theatre
from rotorwash.generate.approach import pick_base, plan_route
from rotorwash.generate.dice import Dice
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.flight import fits_at, pick_flight
from rotorwash.generate.kinds import ANY, KINDS, kind_called
from rotorwash.generate.land import Land, UnsuitableError
from rotorwash.generate.levels import LEVELS, Level
from rotorwash.generate.surprises import spring
from rotorwash.generate.weather import pick_day
from rotorwash.generate.write_up import Orders, write_up
from rotorwash.generate.writing import Table, as_toml
from rotorwash.sim.mission.survey import survey_work

ATTEMPTS = 24
_STEP_M, _REACH_M, _OVERVIEW_CELLS = 100.0, 8000.0, 160
_HOME_IS_NEAR_M = 7500.0
_HOVER_M = 60.0
_FROM_EDGE_M = 3500.0


class Sortie(NamedTuple):
    kind: str
    text: str
    """The mission file."""
    scenario: Scenario


def generate(
    kind: str,
    theatre: str,
    seed: int = 1,
    difficulty: str = "standard",
    aircraft: str | None = None,
    path: Path = Path("sortie.toml"),
) -> Sortie:
    """Nothing is written. `path` is where the file will be, since it names other files from its folder."""
    kind, level = kind_called(kind), level_called(difficulty)
    if not 0 <= seed <= GREATEST_SEED:
        raise InputError("", "seed", f"must be from 0 to {GREATEST_SEED}, not {seed}")
    loaded = load_theatre(theatre)
    catalogue, record = find_aircraft(aircraft) if aircraft is not None else (load_catalogue(), None)
    players = record.id if record else None
    own_file = os.path.realpath(record.file) if record and lookup.looks_like_path(aircraft or "") else None
    try:
        overview = overview_of(loaded, catalogue, players)
        reasons: Counter[str] = Counter()
        for each, attempt in product(Dice(seed, 0).shuffled(list(KINDS)), range(ATTEMPTS)):
            if kind not in (each, ANY):
                continue
            dice = Dice(seed, 1 + ATTEMPTS * list(KINDS).index(each) + attempt)
            try:
                draft = first_draft(dice, overview, attempt, level, catalogue)
                comment = f"A generated sortie: {each}, seed {seed}, {level.name}."
                tables = write_up(draft, _plan(draft, KINDS[each](draft), players), comment)
                scenario = _checked(_text(tables, loaded.reference, own_file, None), path)
                return Sortie(each, _text(tables, loaded.reference, own_file, path), scenario)
            except UnsuitableError as error:
                reasons[str(error)] += 1
        raise UnsuitableError(reasons.most_common(1)[0][0])
    except UnsuitableError as error:
        what = "sortie" if kind == ANY else f"{kind} sortie"
        raise InputError(theatre, "", f"no {what} fits this theatre, because {error}") from None


def overview_of(theatre: Theatre, catalogue: Catalogue, players: str | None = None) -> Land:
    """The whole theatre, coarsely, if a flight could work anywhere in it."""
    step_m = _STEP_M * max(1, round(2.0 * max(theatre.half_size_m) / _OVERVIEW_CELLS / _STEP_M))
    overview = Land(build_scenery(theatre, catalogue, Layout()), (0.0, 0.0), SIZE_LIMIT_M, step_m)
    if not overview.firm.any():
        raise UnsuitableError("it has no firm ground: all of it is water or cliff")
    fits_at(catalogue, float(overview.height_m[overview.firm].min()) + _HOVER_M, players)
    return overview


def land_round(scenery: Scenery, centre: Point) -> Land:
    """As much as one sortie needs."""
    return Land(scenery, centre, _REACH_M + 1000.0, _STEP_M)


def finished(draft: Draft, task: Task, theatre: Theatre, comment: str, path: Path) -> Scenario:
    """For a sortie whose place and task were chosen elsewhere."""
    tables = write_up(draft, _plan(draft, task, None), comment)
    return _checked(_text(tables, theatre.reference, None, None), path)


def level_called(typed: str) -> Level:
    if level := LEVELS.get(typed.strip().casefold()):
        return level
    raise InputError("", "", f"no difficulty is called {quoted(typed)}{suggestion(typed, LEVELS)}")


def first_draft(dice: Dice, overview: Land, attempt: int, level: Level, catalogue: Catalogue) -> Draft:
    """Each attempt keeps to lower ground than the last, in case the air was too thin."""
    heights_m = np.sort(overview.height_m[overview.firm])
    highest_m = heights_m[(len(heights_m) - 1) * (ATTEMPTS - attempt) ** 2 // ATTEMPTS**2]
    low = overview.firm & (overview.height_m <= highest_m)
    inland = low & overview.inside(_FROM_EDGE_M)
    # On a small theatre, only a site near the edge is far enough from the base.
    is_roomy = inland.any() and overview.range_m((0.0, 0.0)).max() > _REACH_M
    centre = overview.point(overview.some(dice, inland if is_roomy else low, 1)[0])
    land = land_round(overview.scenery, centre)
    site = land.open_site(dice, land.ring(centre, 0.0, 1000.0)) or centre
    return Draft(dice, land, level, catalogue, site, pick_base(land, dice, site))


def _plan(draft: Draft, task: Task, players: str | None) -> Orders:
    route = plan_route(draft, task)
    spring(draft, route)
    places: Sequence[Point] = (draft.home, *route, *task.aims)
    altitude_m = max(map(draft.land.altitude_m, places)) + _HOVER_M
    day = pick_day(draft.dice, draft.level, altitude_m)
    flight = pick_flight(draft, task, altitude_m, day.warmer_c, players)
    comes_home = task.ends_at is not None and distance_m(task.ends_at, draft.home) <= _HOME_IS_NEAR_M
    return Orders(task, route, day, flight, comes_home)


def _text(tables: Sequence[Table], theatre: str, aircraft_file: str | None, path: Path | None) -> str:
    """With no `path`, other files are named by their whole paths."""
    head = {**tables[0].keys, "theatre": _from(path, theatre) if Path(theatre).is_absolute() else theatre}
    head["catalogue"] = aircraft_file and _from(path, aircraft_file)
    return as_toml([tables[0]._replace(keys=head), *tables[1:]])


def _from(mission: Path | None, file: str) -> str:
    if mission is None or Path(file).anchor != mission.resolve().anchor:
        return file
    relative = Path(os.path.relpath(file, mission.parent.resolve())).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def _checked(text: str, path: Path) -> Scenario:
    try:
        survey_work(scenario := scenario_from(path, parse_document(str(path), text), inspect=inspect_sites))
        return scenario
    except InputError as error:
        raise UnsuitableError(f"what was made has a fault: {error.faults[0].cause}") from None
