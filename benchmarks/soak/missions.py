"""A seed's mission: a generated sortie, with weather and an hour that the generator would never give."""

import tomllib
from contextlib import suppress
from random import Random

from rotorwash import InputError
from rotorwash.content.editing.from_tables import built
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.generate.kinds import KINDS
from rotorwash.generate.levels import LEVELS
from rotorwash.generate.sortie import generate

THEATRES = ("cumberland", "ochre-basin", "tamarind", "proving-ground")
_WITH_TRAFFIC = 0.1


def mission_for(seed: int) -> tuple[str, Scenario]:
    """With a few words on what it is. The kinds take turns by seed."""
    dice, kind = Random(f"mission {seed}"), list(KINDS)[seed % len(KINDS)]
    while True:
        theatre, level = dice.choices(THEATRES, (3, 3, 3, 1))[0], dice.choice(list(LEVELS))
        aircraft = dice.choice([None, dice.choice(load_catalogue().ids("aircraft"))])
        # The generator may rightly say that the sortie does not fit the theatre, or the aircraft.
        with suppress(InputError):
            sortie = generate(kind, theatre, seed, level, aircraft)
            break
    tables = tomllib.loads(sortie.text)
    if dice.random() < 0.6:
        tables |= {"weather": _weather(dice), "time": f"{dice.randrange(4, 22):02}:00"}
    if sortie.scenario.theatre.airfields and dice.random() < _WITH_TRAFFIC:
        field = dice.choice(sortie.scenario.theatre.airfields)
        tables["traffic"] = {"airfield": field.id, "mode": "cycle", "aircraft": 2}
    scenario = built(tables)
    return f"{kind}, {theatre}, {level}, {scenario.aircraft_id}", scenario


def _weather(dice: Random) -> dict[str, float]:
    wind_kt = dice.triangular(0.0, 45.0, 5.0)
    return {
        "wind_from_deg": dice.randrange(360),
        "wind_kt": wind_kt,
        "gust_kt": dice.uniform(0.0, 0.6 * wind_kt),
        "warmer_c": dice.triangular(-40.0, 25.0, 0.0),
        "visibility_km": dice.choice((1.5, 4, 10, 30, 60)),
    }
