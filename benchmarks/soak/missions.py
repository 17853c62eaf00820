"""A seed's mission: a generated sortie, with weather and an hour that the generator would never give."""

import tomllib
from contextlib import suppress
from functools import lru_cache
from random import Random

from rotorwash import InputError
from rotorwash.content.editing.from_tables import built
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.generate.kinds import KINDS
from rotorwash.generate.levels import LEVELS
from rotorwash.generate.sortie import Sortie, generate

THEATRES = ("cumberland", "ochre-basin", "tamarind", "proving-ground")
_WITH_WEATHER, _WITH_TRAFFIC, _WITH_FREIGHT = 0.6, 0.06, 0.35
# Generating one costs as much as minutes of flying it.
_SEEDS_FOR_A_SORTIE = 2


def mission_for(seed: int) -> tuple[str, Scenario]:
    """With a few words on what it is."""
    dice, sortie = Random(f"day {seed}"), _generated(seed // _SEEDS_FOR_A_SORTIE)
    tables, theatre = tomllib.loads(sortie.text), sortie.scenario.theatre
    if dice.random() < _WITH_WEATHER:
        tables |= {"weather": _weather(dice), "time": f"{dice.randrange(4, 22):02}:00"}
    if theatre.airfields and dice.random() < _WITH_TRAFFIC:
        tables["traffic"] = {"airfield": dice.choice(theatre.airfields).id, "mode": "cycle", "aircraft": 2}
    if dice.random() < _WITH_FREIGHT:
        _add_freight(dice, tables)
    scenario = built(tables)
    return f"{sortie.kind}, {tables['theatre']}, {tables['difficulty']}, {scenario.aircraft_id}", scenario


@lru_cache(maxsize=1)
def _generated(number: int) -> Sortie:
    """The kinds take turns."""
    dice, kind = Random(f"sortie {number}"), list(KINDS)[number % len(KINDS)]
    while True:
        theatre, level = dice.choices(THEATRES, (3, 3, 3, 1))[0], dice.choice(list(LEVELS))
        aircraft = dice.choice([None, dice.choice(load_catalogue().ids("aircraft"))])
        # The generator may rightly say that the sortie does not fit the theatre, or the aircraft.
        with suppress(InputError):
            return generate(kind, theatre, number, level, aircraft)


def _add_freight(dice: Random, tables: dict) -> None:
    """People and a load near the base, and a wingman for them, so that orders to carry are taken."""

    def near_the_base() -> dict[str, float]:
        return {axis: tables["pads"][0][axis] + dice.uniform(-250.0, 250.0) for axis in ("x_m", "y_m")}

    carrier = {"aircraft": dice.choice(("uh-60a", "ch-47d", "ka-32")), "loadout": "clean", "fuel": 0.3}
    tables["wingmen"] = [*tables["wingmen"], carrier][:4]
    for name, health in (("Walkers", "fit"), ("Stretcher cases", "wounded")):
        party = {"name": name, "count": dice.randint(1, 4), "health": health}
        tables.setdefault("people", []).append(party | near_the_base())
    load = {
        "name": "Freight",
        "type": dice.choice(load_catalogue().ids("cargo")),
        "mass_kg": dice.randint(100, 1500),
    }
    tables.setdefault("cargo", []).append(load | near_the_base())


def _weather(dice: Random) -> dict[str, float]:
    wind_kt = dice.triangular(0.0, 45.0, 5.0)
    return {
        "wind_from_deg": dice.randrange(360),
        "wind_kt": wind_kt,
        "gust_kt": dice.uniform(0.0, 0.6 * wind_kt),
        "warmer_c": dice.triangular(-40.0, 25.0, 0.0),
        "visibility_km": dice.choice((1.5, 4, 10, 30, 60)),
    }
