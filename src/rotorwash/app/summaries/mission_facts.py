"""What the menus say of a mission before it is flown."""

from collections import Counter
from pathlib import Path

from rotorwash.app.controls.bindings import (
    Action,
    Meaning,
    key_lines,
)
from rotorwash.app.summaries.wording import capitalised
from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.content.document import read_document
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.mission import read_mission
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.scenario import Scenario
from rotorwash.content.sun import toward_sun
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.commands import Key
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.readings import Units, compass
from rotorwash.sim.world.atmosphere import air_at

_FREEZING_K = 273.15
_CLEAR_M = 30_000.0


def first_objectives(scenario: Scenario) -> tuple[ObjectiveStatus, ...]:
    told = (each for each in scenario.objectives if not each.hidden)
    return tuple(
        ObjectiveStatus(each.title, each.primary, "open", "", None, n) for n, each in enumerate(told)
    )


def essential_keys(scenario: Scenario) -> tuple[str, ...]:
    """For this aircraft on this mission."""
    keys: list[Meaning] = [Key.NOSE_DOWN, Key.BANK_LEFT, Key.YAW_LEFT, Key.LEVER_UP]
    keys += Action.CENTRE_TRIM, Action.AUTO_HOVER, Action.AUTOPILOT, Action.SLOWER
    if any(each.people or each.loads for each in scenario.objectives):
        keys += Action.WORK, Action.LOOK_DOWN, Action.RELEASE
    if scenario.profile.pilots_stores:
        keys += Action.PREVIOUS_TARGET, Action.PREVIOUS_WEAPON, Action.FIRE, Action.DISPENSE
    return key_lines(*keys, *[Action.ORDERS] * (len(scenario.cast.flight) > 1))


def conditions(scenario: Scenario, units: Units) -> str:
    """The time and the forecast, where the flight starts."""
    spec = scenario.mission.spec
    day, is_dark = spec.weather, toward_sun(spec.time, scenario.theatre.manifest.latitude).z < 0.0
    wind = f"wind {compass(day.wind_from_rad)} {units.speed.text(day.wind_mps)}" if day.wind_mps else "calm"
    parts = (
        f"{spec.time:%H:%M}{', dark' * is_dark}",
        wind + ", gusty" * bool(day.gust_mps),
        temperature(scenario, height_at(scenario.ground, *scenario.plan.points_m[0])),
        f"visibility {units.distance(day.visibility_m)}" if day.visibility_m < _CLEAR_M else "clear",
    )
    return " · ".join(parts)


def temperature(scenario: Scenario, altitude_m: float) -> str:
    air = air_at(altitude_m, scenario.mission.spec.weather.warmer_c)
    return f"{round(air.temperature_k - _FREEZING_K)} °C".replace("-", "−")


def flight_summary(scenario: Scenario) -> str:
    types = Counter(scenario.cast.flyers[each].aircraft_id.upper() for each in scenario.cast.flight)
    if len(types) > 2:
        return f"{scenario.aircraft_id.upper()} and {types.total() - 1} more"
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in types.items())


def armament(flyer: Flyer) -> str:
    rounds: Counter[str] = Counter()
    for store in flyer.profile.stores:
        rounds[store.chain.weapon.label] += store.chain.launcher.rounds
    return " · ".join(f"{label} ×{count:,}" for label, count in rounds.items())


def fittings(flyer: Flyer, units: Units) -> str:
    """What it can carry, and with what."""
    fitted = flyer.equipment
    parts = (
        fitted.cabin.seats and f"{fitted.cabin.seats} seats",
        fitted.cabin.litters and f"{fitted.cabin.litters} litters",
        fitted.hoist and "hoist",
        fitted.fast_rope and "fast rope",
        fitted.hook and f"hook for {units.mass.text(fitted.hook.greatest_kg)}",
    )
    return " · ".join(part for part in parts if part)


def for_a_player(cause: str) -> str:
    """A fault as a sentence, less its advice to the author on what to write."""
    words = cause.removeprefix("this can never be met: ").partition("; use '")[0]
    while "`" in words.rpartition("; ")[2] and "; " in words:
        words = words.rpartition("; ")[0]
    return f"{capitalised(words)}."


def reasons(error: RotorwashError) -> list[str]:
    causes = [each.cause for each in error.faults] if isinstance(error, InputError) else [str(error)]
    return list(dict.fromkeys(map(for_a_player, causes)))


def spec_in(path: Path) -> MissionSpec:
    """For a list, which reads only the file itself. A fault in what it names shows when it is chosen."""
    reader = MissionReader(read_document(path))
    spec = read_mission(path.stem, reader).spec
    reader.raise_faults()
    return spec
