import numpy as np
import pytest
from skirmish import table
from tableau import at

from rotorwash.base.vector import Vec3
from rotorwash.protocol.battle import PEACE, Entity, Round, RoundKind
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.action import Action
from rotorwash.view.scene.effects.trails import Trails

CALM = Vec3(0.0, 0.0, 0.0)
FLIGHT_TICKS = 240


def moment(tick):
    """A missile leaves the origin at tick 0, speeding up and curving, and is gone after two seconds."""
    age_s = tick / 120
    missile = at((0.0, 100.0 * age_s + 40.0 * age_s**2, 10.0 * age_s**2)) | {
        "id": 7,
        "kind": RoundKind.MISSILE,
    }
    missile |= {"north_mps": 100.0 + 80.0 * age_s, "climb_mps": 20.0 * age_s, "age_s": age_s, "burning": 1}
    battle = PEACE._replace(
        entities=table(Entity, {}), rounds=table(Round, *[missile] * (tick <= FLIGHT_TICKS))
    )
    return Action(Frame(tick, np.empty(0), np.empty(0), "unfinished", "", battle), 1.0)


def smoke_after(ticks, wind_mps=CALM):
    trails = Trails()
    return [trails.follow(moment(tick), wind_mps) for tick in ticks][-1]


@pytest.mark.parametrize("ticks", [range(5, 201, 15), [200]], ids=["slowly", "in one picture"])
def test_a_trail_is_the_same_however_often_it_is_drawn(ticks):
    smooth = smoke_after(range(0, 201, 2))
    assert len(smooth) == 17
    assert smoke_after(ticks) == pytest.approx(smooth, abs=0.05)


def test_a_trail_outlasts_its_missile_drifts_downwind_and_then_clears():
    assert smoke_after(range(0, 601, 12), Vec3(5.0, 0.0, 0.0))[:, 0].mean() == pytest.approx(20.0, abs=1.0)
    assert not len(smoke_after(range(0, 1500, 12)))


def test_going_back_in_time_leaves_no_smoke_from_the_future():
    assert smoke_after([*range(0, 201, 4), 50]) == pytest.approx(smoke_after([50]))
