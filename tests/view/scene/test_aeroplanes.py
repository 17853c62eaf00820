import numpy as np
import pytest

from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.protocol.traffic import AeroplaneSeen, Traffic, TrafficPhase
from rotorwash.view.scene.shapes.aeroplanes import aeroplane_planform, aeroplane_shape
from rotorwash.view.traffic import aeroplanes_at

CATALOGUE = load_scenario("first-light").catalogue


@pytest.mark.parametrize("type_id", CATALOGUE.ids("aeroplane"))
def test_an_aeroplane_is_as_big_as_its_record_and_stands_on_its_wheels(type_id):
    spec = CATALOGUE.record(type_id, "aeroplane").spec(AeroplaneSpec)
    shape, size_m = aeroplane_shape(spec), (spec.span_m, spec.length_m, spec.height_m)
    body_m = shape.body.triangles.reshape(-1, 3)
    assert (*np.ptp(body_m, axis=0)[:2], body_m[:, 2].max()) == pytest.approx(size_m, rel=0.03)
    assert np.ptp(np.concatenate(aeroplane_planform(spec)), axis=0) == pytest.approx(size_m[:2], rel=0.03)
    assert shape.gear.triangles[..., 2].min() == pytest.approx(0.0, abs=0.01)
    assert all(each.triangles[..., 2].min() > 0.05 for each in (shape.body, *dict(shape.propellers).values()))


@pytest.mark.parametrize(("phase", "way"), [(TrafficPhase.TAXI, 1), (TrafficPhase.PUSHBACK, -1)])
def test_between_two_ticks_it_is_part_of_the_way_back(phase, way):
    northward = AeroplaneSeen(0, phase, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 8.0, 1.0)
    (seen,) = aeroplanes_at(Traffic(aeroplanes=(northward,)), 0.25)
    assert seen.y_m == pytest.approx(-way * 6.0 * TICK_S)
