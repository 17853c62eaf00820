"""The 3D view of a scenario."""

from panda3d.core import SamplerState

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.preferences import Quality
from rotorwash.view.scene.action import Action, news_of
from rotorwash.view.scene.daylight import Daylight, Vision
from rotorwash.view.scene.effects.downwash import Downwash
from rotorwash.view.scene.ground import patterns
from rotorwash.view.scene.ground.cover import cover_texels
from rotorwash.view.scene.ground.land import STEEPEST, Land
from rotorwash.view.scene.ground.patterns import Texels
from rotorwash.view.scene.ground.paving import drawn_airfields
from rotorwash.view.scene.ground.terminals import kept_clear
from rotorwash.view.scene.optics.cameras import ON_BOARD, CameraName, sensor_focus_m
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.pace import Pace
from rotorwash.view.scene.presets import Preset, preset_for
from rotorwash.view.scene.shapes.airframe import bounding_radius_m
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.seldom import between_decisions
from rotorwash.view.world3d.aeroplanes import Aeroplanes
from rotorwash.view.world3d.air import Air
from rotorwash.view.world3d.airfields import DrawnAirfield
from rotorwash.view.world3d.carried import Carried
from rotorwash.view.world3d.effects import Effects
from rotorwash.view.world3d.fleet import Fleet
from rotorwash.view.world3d.geometry import (
    between_mipmaps,
    filtering_for,
    texture_of,
)
from rotorwash.view.world3d.instances import quad_instances
from rotorwash.view.world3d.landmarks import Landmarks
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.outlook import Outlook
from rotorwash.view.world3d.roads import Roads
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.shadow import Shadow
from rotorwash.view.world3d.sky import add_sky
from rotorwash.view.world3d.structures import Structures
from rotorwash.view.world3d.target import Target
from rotorwash.view.world3d.taxi_graph import Graph
from rotorwash.view.world3d.terrain import Terrain
from rotorwash.view.world3d.units import Units
from rotorwash.view.world3d.woods import Woods

_WIND_NEAR_THE_GROUND = 0.7
_SLACK_M, _SWING, _BEATS_A_SURVEY = 24.0, 2.0, 3
_EYES = 0
_CLOCK_S = 600.0
"""All that the shaders animate repeats in this time, which keeps their clock precise."""


class World3D:
    """Fills the display, under its 2D layers. Call `update` before each frame is drawn."""

    def __init__(self, display: Display, scenario: Scenario, quality: Quality | None = None) -> None:
        preset = preset_for(quality, in_a_software_window=display.is_software_window)
        self._display, self._scenario = display, scenario
        self._pace = Pace() if preset.keeps_pace else None
        self.scale = 1.0
        """The share of the display's width and height that was last drawn."""
        self._shaders = shaders = Shaders(display.output.get_gsg(), scenario.theatre.manifest.arid)
        self._target = Target(display, shaders, preset.samples)
        scene = self._target.scene
        scene.set_shader(shaders.load("solid"))
        put_in(scene, Layer.SOLID)
        self._eye = Uniform(scene, "eye_m")
        self._optics = Uniform(scene, "optics")

        self._air = Air(scene, scenario)
        daylight = self._air.daylight
        self.is_dark = daylight.is_dark
        self.night_vision = False
        """Whether all but a thermal picture is seen through an image intensifier."""
        self._land = Land(scenario.ground, daylight.toward_light)
        cover = cover_texels(scenario.scenery.cover)
        self._set_scenery_inputs(daylight, cover, preset)
        self._woods = Woods(scene, shaders, scenario, cover, self._land, preset)
        radius_m = bounding_radius_m(scenario.aircraft, scenario.shape)
        self._shadow = Shadow(
            display, scene, scenario.ground, daylight.toward_light, radius_m, preset.shadow_texels
        )

        self._fixed = scene.attach_new_node("fixed to the ground")
        has_sea, is_dim = scenario.theatre.manifest.cover.sea_level_m is not None, daylight.darkness > 0.0
        self._terrain = Terrain(
            self._fixed, shaders, scenario.scenery, self._land, self._air.farthest_m, preset, has_sea
        )
        self._roads = Roads(scene, shaders, scenario, self._land, preset.road_reach)
        self._airfields = [
            DrawnAirfield(self._fixed, shaders, each, self._land, daylight, kept_clear(scenario))
            for each in drawn_airfields(scenario)
        ]
        self._aeroplanes = scenario.traffic and Aeroplanes(
            scene, shaders, scenario.traffic, self._land, is_dim
        )
        self._graph = Graph(scene, shaders, scenario)
        self.shows_graph = False
        self._structures = Structures(scene, shaders, scenario, self._land, daylight)
        self._landmarks = Landmarks(self._fixed, shaders, scenario, self._land, is_dim)
        add_sky(scene, shaders, preset, daylight, self._land.highest_m, scenario.theatre.manifest.arid)
        self.outlook = Outlook(self._target.camera, shaders, scenario, self._land)
        self._fleet = Fleet(scene, shaders, scenario, self._land)
        self._shadow.casters.set_shader(shaders.load("silhouette"))
        self._fleet.helicopters[PLAYER].body.instance_to(self._shadow.casters)
        self._units = Units(scene, shaders, scenario, self._land, daylight.toward_light)
        self._carried = Carried(scene, shaders, scenario, self._land, daylight.toward_light)
        self._effects = Effects(scene, shaders, scenario.cast, self._land, is_dim, preset.mist_share)
        self._downwash = Downwash(scenario, ripples_on_land=preset.ripples_on_land)
        self._ripples = quad_instances(scene, shaders.load("ripple"), Layer.STAINS, 3)
        self._beat = between_decisions(preset.beat_ticks)
        self._survey_due = between_decisions(_BEATS_A_SURVEY * preset.beat_ticks)
        self._has_ripples, self._news = False, object()
        self._glance: Glance | None = None

    def set_active(self, active: bool) -> None:
        """While it is not active it draws nothing, costs nothing and needs no updates."""
        self._target.set_active(active)
        self._shadow.set_active(active)

    def update(
        self, frame: Frame, blend: float, elapsed_s: float, camera: CameraName, on_route: bool = True
    ) -> Viewpoint:
        """Show this moment, `elapsed_s` of real time after the last. Returns the camera that sees it."""
        action, pose, player = Action(frame, blend), frame.pose(PLAYER, blend), frame.readout(PLAYER)
        gunnery = Gunnery._make(frame.battle.gunnery.item(PLAYER)) if len(frame.battle.gunnery) else None
        width, height = self._display.size
        viewpoint = self.outlook.update(camera, frame, blend, pose, gunnery, action.time_s, width / height)
        eye_m = viewpoint.position_m
        is_thermal = camera == "sensor" and gunnery is not None and gunnery.band != _EYES
        self._see_with(
            Vision.THERMAL if is_thermal else Vision.INTENSIFIED if self.night_vision else Vision.EYES
        )
        self.scale = scale = self._pace.scale_after(elapsed_s) if self._pace else 1.0
        self._target.aim(viewpoint, scale, action.time_s)
        self._eye.set((*eye_m, action.time_s % _CLOCK_S))
        pixel_rad = 2.0 / (viewpoint.focal_length * scale * height)
        self._optics.set(
            (pixel_rad, is_thermal, viewpoint.focal_length, self._air.vision is Vision.INTENSIFIED)
        )

        self._fixed.set_pos(-eye_m.x, -eye_m.y, -eye_m.z)
        focus_m = sensor_focus_m(viewpoint, gunnery) if camera == "sensor" else None
        is_beat = self._beat.is_due(frame.tick)
        glance = self._glance_if_due(frame, action, viewpoint, is_beat)
        is_idle = is_beat and not glance
        seeks_shadow = is_beat or glance or self._shadow.is_seen
        shadow = self._shadow.update(pose.position_m, viewpoint) if seeks_shadow else None
        self._terrain.update(viewpoint, focus_m, shadow, self._air.reach_m)
        self._woods.update(frame.scenery, viewpoint, self._air.reach_m, is_idle)
        self._roads.update(viewpoint)
        if self._aeroplanes:
            self._aeroplanes.update(frame.traffic, blend, action.time_s, viewpoint)
        self._graph.update(frame.traffic if self.shows_graph else None, viewpoint)
        if glance:
            self._landmarks.survey(glance)
            self._fleet.survey(frame, glance)
        self._landmarks.update(player, action.time_s, guiding=on_route and camera != "sensor")
        self._fleet.update(frame, action, blend, elapsed_s, viewpoint, camera in ON_BOARD, (pose, player))
        self._structures.update(frame.scenery, viewpoint, is_idle)
        emitters = self._carried.update(frame, blend, action.time_s, viewpoint)
        wind_mps = (
            Vec3(player.steady_wind_east_mps, player.steady_wind_north_mps, 0.0) * _WIND_NEAR_THE_GROUND
        )
        if glance:
            for airfield in self._airfields:
                airfield.update(glance, self._air.reach_m)
            self._units.survey(action, glance)
            self._effects.survey(action, glance, wind_mps, self._emitters(frame, action, blend) + emitters)
        else:
            self._units.follow(action, is_beat)
            self._effects.follow(action, viewpoint, wind_mps, is_beat)
        return viewpoint

    def pass_by(self, frame: Frame) -> None:
        """Only lay the smoke, and note what has begun to burn, at a moment that will not be drawn."""
        action = Action(frame, 1.0)
        self._structures.update(
            frame.scenery, self.outlook.update("chase", frame, 1.0, frame.pose(), None, action.time_s, 1.0)
        )
        self._emitters(frame, action, 1.0)
        self._effects.lay_trails(action)

    def _glance_if_due(
        self, frame: Frame, action: Action, viewpoint: Viewpoint, is_beat: bool
    ) -> Glance | None:
        """None while the last survey will do. Anything new in the battle is shown by the next beat."""
        is_due = (
            self._survey_due.is_due(frame.tick) or self._has_ripples or self._fleet.is_firing_near(action)
        )
        if is_beat:
            before, self._news = self._news, news_of(frame)
            is_due = is_due or self._effects.are_changing or self._news != before
        if not is_due and self._glance and self._glance.holds_for(viewpoint):
            return None
        self._glance = Glance(viewpoint, _SLACK_M, _SWING)
        return self._glance

    def _emitters(self, frame: Frame, action: Action, blend: float) -> list[Floats]:
        raised, ripples = self._downwash.of(frame, blend, action.time_s)
        self._ripples.show(ripples)
        self._has_ripples = len(ripples) > 0
        return [
            *self._fleet.emitters(frame, action, blend),
            *self._units.emitters(action),
            *self._structures.emitters(action.time_s),
            *raised,
        ]

    def close(self) -> None:
        self._shadow.close()
        self._target.close()

    def _see_with(self, vision: Vision) -> None:
        if vision is not self._air.vision:
            self._air.see_with(vision)
            self._target.see_with(vision)

    def _set_scenery_inputs(self, daylight: Daylight, cover: Texels, preset: Preset) -> None:
        filtering = filtering_for(blends=preset.blends_mipmaps, in_software=self._display.in_software)
        grainy = SamplerState(filtering)
        if not preset.blends_mipmaps:
            grainy.minfilter = SamplerState.FT_nearest_mipmap_nearest
        cover_texture = texture_of(cover, tiles=False, filtering=filtering)
        self._target.scene.set_shader_input("blended_cover", cover_texture, between_mipmaps())
        self._target.scene.set_shader_inputs(
            toward_light=daylight.toward_light,
            relief_m=max(600.0, self._land.highest_m - self._land.lowest_m),
            lowest_m=self._land.lowest_m,
            steepest=STEEPEST,
            map_size_m=(-2.0 * self._land.grid.west_m, -2.0 * self._land.grid.south_m),
            land=texture_of(self._land.texels, tiles=False, filtering=filtering),
            cover=cover_texture,
            close_detail=texture_of(
                patterns.close_detail(daylight.toward_light), tiles=True, filtering=grainy
            ),
        )
