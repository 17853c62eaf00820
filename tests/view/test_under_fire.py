"""Ridge Raid, begun in the air within reach of its Shilkas, as the pilot sees it."""

import logging

import numpy as np
import pytest

from rotorwash import Simulation
from rotorwash.app.controls.names import key_names
from rotorwash.base.folders import SHIPPED
from rotorwash.base.vector import axes_of, into
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.combat import Hit
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

pytestmark = pytest.mark.needs_opengl

OVER_THE_RIDGE = "airborne = { x_m = 7900, y_m = 5500, height_m = 150, airspeed_kt = 60 }"


@pytest.fixture(scope="module")
def fly(tmp_path_factory):
    path = tmp_path_factory.mktemp("raid") / "raid.toml"
    shipped = (SHIPPED / "missions" / "ridge-raid.toml").read_text()
    path.write_text(shipped.replace('pad = "Meadow Camp"', OVER_THE_RIDGE))
    scenario = load_scenario(str(path))
    with Display((160, 90), offscreen=True) as display:
        stage = Stage(display, scenario, key_names(), Preferences(Quality.LOW))

        def flown(shake):
            """The first burst's hits, the camera's place in the airframe at each step, and the digest."""
            stage.preferences, sim = Preferences(Quality.LOW, shake), Simulation(scenario, 1, ai_pilot=False)
            hits, eyes_m = [], []
            while not hits or sim.tick < hits[0].tick + 10 * GYRO_TICKS:
                assert sim.outcome == "unfinished"
                hits += [each for each in sim.step(GYRO_TICKS) if isinstance(each, Hit) and each.entity == 0]
                stage.show(frame := sim.frame(), 1.0, 0.0, Sight.COCKPIT)
                pose, camera = frame.pose(), stage.viewpoint
                eyes_m.append(into(axes_of(pose.attitude), camera.position_m - pose.position_m))
            return hits, np.array(eyes_m), sim.digest()

        yield flown


def test_each_hit_is_logged_and_moves_the_camera_unless_the_comfort_setting_stills_it(fly, caplog):
    with caplog.at_level(logging.DEBUG, "rotorwash.gyro"):
        hits, eyes_m, digest = fly(shake=1.0)
    kicks = [line for line in caplog.messages if "impulse" in line]
    assert len(kicks) == len(hits) and f"{hits[0].hit_type} hit of {hits[0].amount:.2f}" in kicks[0]
    moved_m, first = np.linalg.norm(eyes_m - eyes_m[0], axis=1), hits[0].tick // GYRO_TICKS - 1
    assert moved_m[:first].max() < 0.003 and moved_m[first:].max() > 0.02
    _, still_m, still_digest = fly(shake=0.0)
    assert np.ptp(still_m, axis=0).max() < 1e-9 and still_digest == digest
