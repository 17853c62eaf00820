import math

import numpy as np
import pytest

from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.survey import roads_of
from rotorwash.view.scene.ground.roads import drawn_roads


def test_a_road_stops_at_a_pad_and_loses_nothing_else():
    scenario = load_scenario("first-light")
    pad = scenario.plan.pads[0]

    def nearest_and_length_m(roads):
        lines = [np.array(road.points_m) - (pad.x_m, pad.y_m) for road in roads]
        starts, steps = (
            np.vstack([each[:-1] for each in lines]),
            np.vstack([np.diff(each, axis=0) for each in lines]),
        )
        shares = np.clip(-(starts * steps).sum(1) / ((steps**2).sum(1) + 1e-9), 0, 1)
        return np.hypot(*(starts + shares[:, None] * steps).T).min(), math.fsum(np.hypot(*steps.T))

    laid, drawn = (
        nearest_and_length_m(roads_of(scenario.scenery)),
        nearest_and_length_m(drawn_roads(scenario)),
    )
    assert laid[0] < pad.radius_m < drawn[0]
    assert laid[1] - drawn[1] == pytest.approx(2.4 * pad.radius_m, rel=0.2)
