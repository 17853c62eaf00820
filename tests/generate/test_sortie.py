"""Generated sorties: that they are sound, varied and fair, on any ground."""

import hashlib
import tomllib
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from generated import HARD_M, fly_generated
from manual import page
from terrains import make_terrain

from rotorwash.base.errors import InputError
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.places import distance_m
from rotorwash.content.scenery.scenery import WATER, WOODS, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.generate.kinds import KINDS
from rotorwash.generate.sortie import generate
from rotorwash.maps.coverage import threats_among
from rotorwash.sim.analysis.level_flight import level_trim


@cache
def sortie_of(kind, difficulty="standard"):
    return generate(kind, "cumberland", 1, difficulty)


def assert_fair(scenario):
    scenery, flyers = scenario.scenery, scenario.cast.flyers
    home = flyers[0].x_m, flyers[0].y_m
    assert 2 <= len(scenario.cast.flight) <= 5
    assert all(distance_m(home, each[:2]) > each.range_m for each in threats_among(scenario.cast.units))
    for unit in scenario.cast.units:
        assert cover_at(scenery.cover, unit.x_m, unit.y_m) not in (WOODS, WATER)
    highest_m = max(height_at(scenery.ground, each.x_m, each.y_m) for each in scenario.plan.route)
    for each in scenario.cast.flight:
        profile = flyers[each].profile
        assert level_trim(profile.airframe, 0.0, profile.gross_mass_kg, highest_m).within_limits


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_a_fair_mission_with_that_objective_and_one_surprise(kind):
    sortie = sortie_of(kind)
    assert_fair(sortie.scenario)
    assert sortie.scenario.objectives[0].kind == kind.replace("-", "_")
    (surprise,) = (each for each in tomllib.loads(sortie.text)["triggers"] if each.get("name") == "Surprise")
    assert surprise["then"]["radio"] and surprise["then"]["call_on"]


def test_sorties_differ_in_site_weather_flight_and_words():
    files = [tomllib.loads(sortie_of(kind).text) for kind in KINDS]
    for key in ("pads", "weather", "wingmen", "title", "briefing"):
        assert len({str(each[key]) for each in files}) >= 5, key


def test_a_seed_gives_the_same_file_on_any_machine_and_another_seed_another():
    def digest(kinds):
        return hashlib.sha256("".join(sortie_of(kind).text for kind in kinds).encode()).hexdigest()[:16]

    assert digest(list(KINDS)[6:]) == "0b2a1d0291b85a41"
    assert digest(list(KINDS)[:6]) == "5c79fc8912c34839"
    assert generate("destroy", "cumberland", 2).scenario.plan != sortie_of("destroy").scenario.plan


def test_a_harder_sortie_has_more_enemies_of_more_skill():
    def enemies(difficulty):
        return [
            each for each in sortie_of("destroy", difficulty).scenario.cast.units if each.side == Side.ENEMY
        ]

    easy, standard, hard = map(enemies, ("easy", "standard", "hard"))
    assert len(easy) < len(standard) < len(hard)
    assert [each[0].policy.skill for each in (easy, standard, hard)] == ["novice", "regular", "veteran"]


@pytest.mark.parametrize(
    ("terrain", "kind"),
    [
        ("flat", "defend"),
        ("small", "destroy"),
        ("high", "point-attack"),
        ("forest", "reconnoitre"),
        ("island", "intercept"),
        ("forest", "hoist"),
        ("forest", "drop-off"),
        ("high", "deliver"),
        ("island", "rope-down"),
        ("small", "rescue"),
        ("flat", "pick-up"),
    ],
)
def test_awkward_ground_still_makes_a_fair_mission(terrain, kind, tmp_path):
    scenario = generate(kind, str(make_terrain(tmp_path, terrain)), 3, "hard").scenario
    assert_fair(scenario)
    for unit in scenario.cast.units:
        driven = (point for leg in pairwise(unit.route_m) for point in np.linspace(*leg, 8))
        assert all(height_at(scenario.ground, *each) > 0.0 for each in driven)


@pytest.mark.parametrize(
    ("terrain", "aircraft", "reason"),
    [
        ("tiny", None, "no room for a base"),
        ("ocean", None, "no firm ground"),
        ("summit", None, "too high for an armed helicopter"),
        ("summit", "oh-6a", "too high for the Hughes"),
    ],
)
def test_a_theatre_that_no_sortie_fits_is_refused_with_the_reason(terrain, aircraft, reason, tmp_path):
    with pytest.raises(InputError, match=reason):
        generate("destroy", str(make_terrain(tmp_path, terrain)), aircraft=aircraft)


def test_an_unarmed_player_is_given_wingmen_who_can_do_the_job(tmp_path):
    cast = generate("destroy", str(make_terrain(tmp_path, "flat")), aircraft="K-MAX").scenario.cast
    assert cast.flyers[0].aircraft_id == "k-max"
    assert any(store.chain.guidance for each in cast.flight[1:] for store in cast.flyers[each].profile.stores)


@pytest.mark.parametrize(("aircraft", "carrier"), [("ch-47d", 0), ("ka-32", 2), ("ah-1s", 2)])
def test_troops_start_in_the_players_aircraft_or_else_in_one_that_has_a_rope(aircraft, carrier, tmp_path):
    cast = generate("rope", str(make_terrain(tmp_path, "flat")), aircraft=aircraft).scenario.cast
    assert cast.flyers[0].aircraft_id == aircraft and cast.flyers[carrier].equipment.fast_rope
    assert {each.aboard for each in cast.people if not each.is_crew} == {carrier}


@pytest.mark.parametrize(("seed", "kind"), [(1, "point-attack"), (3, "reconnoitre"), (3, "rope-down")])
def test_the_sweep_finds_that_the_flight_obeys_keeps_apart_and_wins(seed, kind):
    report = fly_generated(seed, kind)
    assert report.outcome == "success"
    # The enemy may rightly foil an order, which is then reported. There is no other kind of fault.
    assert len(report.faults) == report.counts.get("stuck", 0) <= 1
    assert HARD_M <= report.least_gap_m < 200.0
    assert report.action_s < 180 < report.seconds < 900
    assert report.counts["done"] == report.counts["acknowledged"] - len(report.faults) > 0


def test_the_manual_names_every_kind():
    assert [kind for kind in KINDS if f"| `{kind}` |" not in page("missions")] == []
