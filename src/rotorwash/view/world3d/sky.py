"""Draws the sky, its clouds and its stars. Their shaders move them, so they cost a frame no Python."""

from typing import Any

from panda3d.core import NodePath

from rotorwash.view.scene import heavens
from rotorwash.view.scene.daylight import Daylight
from rotorwash.view.scene.ground import patterns
from rotorwash.view.scene.presets import Preset
from rotorwash.view.world3d.geometry import never_cull, texture_of, triangles_node, without_mipmaps
from rotorwash.view.world3d.instances import Instances, quad_instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

_CLOUDS_OVER_THE_PEAKS_M = 350.0
_CLOUDS_WHERE_ARID = 0.3


def add_sky(
    scene: "NodePath[Any]", shaders: Shaders, preset: Preset, daylight: Daylight, peak_m: float, is_arid: bool
) -> None:
    dome = triangles_node(heavens.dome_triangles())
    dome.reparent_to(scene)
    dome.set_shader(shaders.load("sky", *["CIRRUS"] * preset.has_cirrus))
    if preset.has_cirrus:
        dome.set_shader_input(
            "clouds", texture_of(patterns.clouds(), tiles=True, filtering=without_mipmaps())
        )
    never_cull(dome)
    put_in(dome, Layer.SKY)

    layout = {"vertex": 3, "facing": 3}
    clouds = Instances(scene, shaders.load("cumulus"), layout, *heavens.cumulus_mesh(), ("place", "size"))
    clouds.path.set_two_sided(False)
    put_in(clouds.path, Layer.CLOUDS)
    count = round(preset.clouds * (_CLOUDS_WHERE_ARID if is_arid else 1.0))
    clouds.show(heavens.cumulus_rows(count, peak_m + _CLOUDS_OVER_THE_PEAKS_M))

    if daylight.is_dark:
        quad_instances(scene, shaders.load("star"), Layer.LUMINOUS).show(heavens.star_rows())
