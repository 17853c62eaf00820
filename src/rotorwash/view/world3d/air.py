"""The colours of the light and the haze, as the eye or an aid to it sees them."""

from typing import Any

from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.forces import SensorSpec
from rotorwash.protocol.commands import PLAYER
from rotorwash.view.scene.daylight import Vision, daylight_of, palette_for

_FARTHEST_GROUND_M = 100_000.0


class Air:
    def __init__(self, scene: "NodePath[Any]", scenario: Scenario) -> None:
        self._scene, self.daylight = scene, daylight_of(scenario)
        self._visibility_m = scenario.mission.spec.weather.visibility_m
        sensors = (scenario.catalogue.record(each) for each in scenario.cast.flyers[PLAYER].equipment.sensors)
        specs = (record.spec(SensorSpec) for record in sensors)
        self._through_haze = max((spec.through_haze for spec in specs if spec.band == "thermal"), default=1.0)
        self.farthest_m = min(self._visibility_m * self._through_haze, _FARTHEST_GROUND_M)
        """With the best of the player's sensors."""
        self.see_with(Vision.EYES)

    def see_with(self, vision: Vision) -> None:
        visibility_m = self._visibility_m * (self._through_haze if vision is Vision.THERMAL else 1.0)
        self.vision, self.reach_m = vision, min(visibility_m, _FARTHEST_GROUND_M)
        palette = palette_for(self.daylight, vision)
        self._scene.set_shader_inputs(
            **{f"{name}_colour": colour for name, colour in palette._asdict().items()},
            visibility_m=visibility_m,
            reach_m=self.reach_m,
            darkness=self.daylight.darkness * (vision is not Vision.THERMAL),
        )
