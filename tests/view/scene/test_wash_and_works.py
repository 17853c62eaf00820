import numpy as np
import pytest
from posed import posed

from rotorwash.content.scenario import load_scenario
from rotorwash.maps.paving import paving_of
from rotorwash.view.scene.effects.downwash import Downwash
from rotorwash.view.scene.effects.lights import firelight
from rotorwash.view.scene.effects.puffs import EFFECT, Effect, emitters
from rotorwash.view.scene.ground.terminals import kept_clear, sites_on

AT_SEA = (14_000.0, 14_000.0)


@pytest.fixture(scope="module")
def island():
    return load_scenario("island-shuttle")


def test_a_hover_over_the_sea_raises_spray_and_a_dash_or_a_wreck_none(island):
    def raised(**columns):
        frame = posed(island, *AT_SEA, 4.0, collective=0.6, **columns)
        found, ripples = Downwash(island, ripples_on_land=False).of(frame, 1.0, 0.0)
        return [each[0, EFFECT] for each in found], len(ripples)

    assert raised() == ([Effect.SPRAY], 1)
    assert raised(ground_speed_mps=40.0) == raised(alive=0) == ([], 0)


def test_a_wreck_goes_on_shining_and_a_burst_or_dust_does_not():
    effects = [Effect.WRECK, Effect.EXPLOSION, Effect.EXPLOSION, Effect.DUST]
    rows = emitters(effects, np.arange(12.0).reshape(4, 3), 2.0, [90.0, 0.1, 3.0, 0.1], 0)
    assert firelight(rows)[:, 0].tolist() == [0.0, 3.0]


def test_an_airfields_buildings_stand_clear_of_its_traffic_and_of_each_other(island):
    (field,) = island.theatre.airfields
    paving = paving_of(field)
    sites = sites_on(field, paving, kept_clear(island))
    assert len({each.size_m for each in sites}) == 3
    lines = paving.guides + paving.runways
    used_m = np.concatenate([np.linspace(each.start, each.end, 50) for each in lines]) @ (1.0, 1.0j)
    for site in sites:
        others_m = [complex(*each.at) for each in sites if each is not site]
        offsets_m = (np.append(used_m, others_m) - complex(*site.at)) * np.exp(1.0j * site.heading_rad)
        gaps_m = np.maximum(
            abs(offsets_m.real) - site.size_m[0] / 2, abs(offsets_m.imag) - site.size_m[1] / 2
        )
        assert gaps_m.min() > 12.0
