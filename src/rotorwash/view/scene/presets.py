"""What each quality draws."""

from typing import NamedTuple

from rotorwash.view.preferences import Quality


class Preset(NamedTuple):
    samples: int
    """For smooth edges. Four nearly triple a frame's time in software."""
    keeps_pace: bool
    """Whether the picture is drawn smaller, and enlarged, while frames come slowly."""
    ring_half_cells: int
    """From the middle of each ring of the ground to its rim. A multiple of four."""
    by_vertex_below_m: float
    """Cells of the ground that are smaller are shaded at their corners, which saves each pixel a texture."""
    detail_range_m: float
    """How far off the grain of grass and treetops shows."""
    blends_mipmaps: bool
    """Without it, the grain is not even blended between its texels, unless it is enlarged."""
    road_reach: float
    """How far off roads are drawn, as a share of the most."""
    tree_range_m: float
    tree_detail: int
    """How many times further off than the least a tree still has all its facets."""
    tree_shadows: bool
    shadow_texels: int
    is_mottled: bool
    """Whether the ground has a second, broader grain."""
    clouds: int
    has_cirrus: bool
    mist_share: float
    """Of the puffs that a rotor raises. Fewer are each drawn thicker."""
    ripples_on_land: bool
    beat_ticks: int
    """How often slow needles and far-off units move, and new smoke is looked for. With 1, in every frame."""


PRESETS = {
    Quality.LOW: Preset(
        samples=0,
        keeps_pace=True,
        ring_half_cells=32,
        by_vertex_below_m=100.0,
        detail_range_m=1100.0,
        blends_mipmaps=False,
        road_reach=0.55,
        tree_range_m=560.0,
        tree_detail=1,
        tree_shadows=False,
        shadow_texels=256,
        is_mottled=False,
        clouds=50,
        has_cirrus=False,
        mist_share=0.4,
        ripples_on_land=False,
        beat_ticks=12,
    ),
    Quality.MEDIUM: Preset(
        samples=2,
        keeps_pace=True,
        ring_half_cells=72,
        by_vertex_below_m=0.0,
        detail_range_m=2000.0,
        blends_mipmaps=True,
        road_reach=1.0,
        tree_range_m=800.0,
        tree_detail=2,
        tree_shadows=True,
        shadow_texels=512,
        is_mottled=True,
        clouds=80,
        mist_share=0.7,
        ripples_on_land=True,
        beat_ticks=1,
        has_cirrus=True,
    ),
    Quality.HIGH: Preset(
        samples=4,
        keeps_pace=False,
        ring_half_cells=120,
        by_vertex_below_m=0.0,
        detail_range_m=2800.0,
        blends_mipmaps=True,
        road_reach=1.0,
        tree_range_m=1100.0,
        tree_detail=3,
        tree_shadows=True,
        shadow_texels=1024,
        is_mottled=True,
        clouds=100,
        mist_share=1.0,
        ripples_on_land=True,
        beat_ticks=1,
        has_cirrus=True,
    ),
}


def preset_for(quality: Quality | None, *, in_a_software_window: bool) -> Preset:
    return PRESETS[quality or (Quality.LOW if in_a_software_window else Quality.HIGH)]
