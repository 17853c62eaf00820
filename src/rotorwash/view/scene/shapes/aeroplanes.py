"""The shapes of aeroplanes. Each stands on the origin with its nose toward +Y, and is as big as its spec."""

from typing import NamedTuple

import numpy as np

from rotorwash.content.techref.aeroplanes import AeroplaneLook, AeroplaneSpec
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    Paint,
    bar,
    joined,
    livery,
    loft,
    painted,
    sheet,
    slab,
)

_SKIN: Paint = (0.93, 0.94, 0.95, 0.0)
_WING: Paint = (0.76, 0.78, 0.81, 0.0)
_DRAB: Paint = (0.46, 0.5, 0.5, 0.0)
_GLASS: Paint = (0.1, 0.15, 0.22, 0.0)
_DARK: Paint = (0.12, 0.12, 0.13, 0.0)
_SIDES = 10
# From the nose back: where each ring is along the length, its radius, and its middle's height in radii.
_TUBE = ((0.5, 0.1, -0.3), (0.48, 0.45, -0.27), (0.45, 0.68, -0.2), (0.42, 0.92, -0.04), (0.36, 1.0, 0.0),
         (-0.2, 1.0, 0.0), (-0.36, 0.62, 0.32), (-0.5, 0.16, 0.62))  # fmt: skip
_CABIN = ((0.48, 0.3, -0.1), (0.45, 0.62, -0.2), (0.3, 0.76, -0.22), (0.21, 1.0, 0.0), (0.17, 1.0, 0.0),
          (0.0, 0.95, 0.0), (-0.14, 0.6, -0.1), (-0.5, 0.16, 0.1))  # fmt: skip
_WINDSCREEN_RING = 2


class _Plan(NamedTuple):
    """Distances along are shares of the length, and those across are shares of half the span."""

    radius: float
    clearance: float
    """Under the belly, as a share of the height."""
    is_high_winged: bool
    root: tuple[float, float]
    tip: tuple[float, float]
    """Each is the leading edge, and then the trailing edge."""
    engines: tuple[float, ...]
    has_propellers: bool
    has_t_tail: bool


_PLANS: dict[AeroplaneLook, _Plan] = {
    "high_wing": _Plan(0.085, 0.2, True, (0.21, 0.01), (0.19, 0.05), (), True, False),
    "twin_prop": _Plan(0.054, 0.11, True, (0.11, -0.02), (0.08, 0.015), (0.31,), True, True),
    "rear_jet": _Plan(0.058, 0.16, False, (0.1, -0.12), (-0.11, -0.17), (), False, True),
    "airliner": _Plan(0.052, 0.17, False, (0.14, -0.09), (-0.13, -0.17), (0.34,), False, False),
    "airlifter": _Plan(0.072, 0.06, True, (0.13, -0.04), (0.11, 0.03), (0.25, 0.5), True, False),
}


class AeroplaneShape(NamedTuple):
    body: Mesh
    gear: Mesh
    retracts: bool
    propellers: list[tuple[tuple[float, float, float], Mesh]]
    """Each with the hub that it turns about."""


def aeroplane_shape(spec: AeroplaneSpec) -> AeroplaneShape:
    plan, length_m, half_m = _PLANS[spec.look], spec.length_m, 0.5 * spec.span_m
    radius_m = min(plan.radius * length_m, 0.3 * spec.height_m)
    axis_m = plan.clearance * spec.height_m + radius_m
    skin, wing = (_DRAB, _DRAB) if spec.look == "airlifter" else (_SKIN, _WING)
    root_m = axis_m + radius_m * (0.92 if plan.is_high_winged else -0.55)
    rise = 0.02 if plan.is_high_winged else 0.09
    halves = [
        painted(
            _aerofoil((0.0, root_m), (half_m, root_m + rise * half_m), plan.root, plan.tip, length_m), wing
        )
    ]

    top_m, tail_m = spec.height_m, axis_m + 0.3 * radius_m
    fin = _aerofoil((0.0, tail_m), (0.0, top_m), (-0.27, -0.47), (-0.42, -0.5), length_m)
    plane_m, chord = (0.985 * top_m, (-0.4, -0.49)) if plan.has_t_tail else (tail_m, (-0.37, -0.48))
    halves.append(
        painted(_aerofoil((0.0, plane_m), (0.34 * half_m, plane_m), chord, (-0.45, -0.5), length_m), wing)
    )

    hubs: list[tuple[float, float, float]] = []
    for out in plan.engines:
        x_m, z_m = out * half_m, root_m + rise * out * half_m
        edge_m = length_m * (plan.root[0] + out * (plan.tip[0] - plan.root[0]))
        if plan.has_propellers:
            hub = x_m, edge_m + 0.09 * length_m, z_m - 0.2 * radius_m
            halves.append(painted(_pod(hub, 0.2 * length_m, 0.36 * radius_m, 0.4), skin))
            hubs += hub, (-x_m, *hub[1:])
        else:
            halves += _jet(
                (x_m, edge_m + 0.085 * length_m, z_m - 0.62 * radius_m), 0.13 * length_m, 0.54 * radius_m
            )
    if spec.look == "rear_jet":
        halves += _jet(
            (1.35 * radius_m, -0.14 * length_m, axis_m + 0.5 * radius_m), 0.17 * length_m, 0.5 * radius_m
        )
    if spec.look == "high_wing":
        hubs.append((0.0, 0.49 * length_m, axis_m - 0.1 * radius_m))
        strut = [
            (0.7 * radius_m, 0.14 * length_m, axis_m - 0.6 * radius_m),
            (0.45 * half_m, 0.14 * length_m, root_m),
        ]
        halves.append(painted(bar(strut, 0.06 * radius_m, 4), wing))
    if spec.look != "airlifter":
        halves.append(_windows(spec, radius_m, axis_m))

    body = [_fuselage(spec, radius_m, axis_m, skin), painted(fin, skin if skin is _DRAB else livery())]
    reach_m = min(1.15 * radius_m, 0.85 * hubs[0][2]) if hubs else 0.0
    return AeroplaneShape(
        joined([*body, joined(halves).with_mirror_image()]),
        _gear(spec, radius_m, axis_m, plan),
        spec.look != "high_wing",
        [(hub, _propeller(reach_m, 2 if len(hubs) == 1 else 4).moved(hub)) for hub in hubs],
    )


def aeroplane_planform(spec: AeroplaneSpec) -> list[list[tuple[float, float]]]:
    """Convex outlines, in metres, that together are what is seen from above."""
    plan, length_m, half_m = _PLANS[spec.look], spec.length_m, 0.5 * spec.span_m
    radius_m, rings = plan.radius * length_m, _CABIN if spec.look == "high_wing" else _TUBE
    halves = [
        [(0.0, plan.root[0]), (half_m, plan.tip[0]), (half_m, plan.tip[1]), (0.0, plan.root[1])],
        [(0.0, -0.37), (0.34 * half_m, -0.45), (0.34 * half_m, -0.5), (0.0, -0.48)],
        [(0.0, 0.0), *((radius_m * radius, along) for along, radius, _ in rings), (0.0, -0.5)],
    ]
    halves[2].insert(1, (0.0, rings[0][0]))
    pods = [(out * half_m, plan.root[0] + out * (plan.tip[0] - plan.root[0]) + 0.09) for out in plan.engines]
    for x_m, front in pods + [(1.35 * radius_m, -0.14)] * (spec.look == "rear_jet"):
        inner_m, outer_m = x_m - 0.45 * radius_m, x_m + 0.45 * radius_m
        halves.append([(inner_m, front), (outer_m, front), (outer_m, front - 0.15), (inner_m, front - 0.15)])
    return [[(side * x_m, along * length_m) for x_m, along in half] for half in halves for side in (-1, 1)]


def _ring(centre: tuple[float, float, float], radius_m: float) -> Floats:
    """About Y, from the top."""
    angles = np.arange(_SIDES) * (2.0 * np.pi / _SIDES)
    ring: Floats = radius_m * np.column_stack([np.sin(angles), 0.0 * angles, np.cos(angles)]) + centre
    return ring


def _fuselage(spec: AeroplaneSpec, radius_m: float, axis_m: float, skin: Paint) -> Mesh:
    rings = _CABIN if spec.look == "high_wing" else _TUBE
    triangles = loft(
        [_ring((0.0, y * spec.length_m, axis_m + z * radius_m), r * radius_m) for y, r, z in rings]
    )
    mesh, (_, alongs_m, heights_m) = painted(triangles, skin), triangles.mean(axis=1).T
    front, back = rings[_WINDSCREEN_RING], rings[_WINDSCREEN_RING + 1]
    is_screen = (alongs_m < front[0] * spec.length_m) & (alongs_m > back[0] * spec.length_m)
    mesh.paints[is_screen & (heights_m > axis_m + 0.12 * radius_m)] = _GLASS
    if skin is not _DRAB:
        mesh.paints[triangles[..., 2].max(axis=1) < axis_m - 0.25 * radius_m] = livery()
    return mesh


def _windows(spec: AeroplaneSpec, radius_m: float, axis_m: float) -> Mesh:
    """On the upright facet of the right side, just proud of it."""
    first, last, count, low = (0.17, 0.02, 2, 0.0) if spec.look == "high_wing" else (0.34, -0.19, 14, 0.06)
    pitch_m, x_m = (first - last) * spec.length_m / count, 0.965 * radius_m
    panes = (
        sheet(
            [
                [(x_m, y_m - back * pitch_m, axis_m + up * radius_m) for back in (0.0, 0.65)]
                for up in (low, 0.3)
            ]
        )
        for y_m in first * spec.length_m - pitch_m * np.arange(count)
    )
    return painted(np.concatenate(list(panes)), _GLASS)


def _aerofoil(
    root_m: tuple[float, float],
    tip_m: tuple[float, float],
    root: tuple[float, float],
    tip: tuple[float, float],
    length_m: float,
) -> Floats:
    """Between two places across and up, with a diamond for its section."""
    thick = np.array((1.0, 0.0, 0.0) if root_m[0] == tip_m[0] else (0.0, 0.0, 1.0))
    sections = []
    for (x_m, z_m), (front, back) in ((root_m, root), (tip_m, tip)):
        nose, tail = np.array((x_m, front * length_m, z_m)), np.array((x_m, back * length_m, z_m))
        crest, half = nose + 0.3 * (tail - nose), thick * 0.055 * (front - back) * length_m
        sections.append([nose, crest + half, tail, crest - half])
    return loft(sections)


def _pod(front: tuple[float, float, float], length_m: float, radius_m: float, mouth: float) -> Floats:
    x_m, y_m, z_m = front
    profile = ((0.0, mouth), (0.2, 1.0), (0.6, 0.95), (1.0, 0.45))
    return loft([_ring((x_m, y_m - back * length_m, z_m), share * radius_m) for back, share in profile])


def _jet(front: tuple[float, float, float], length_m: float, radius_m: float) -> list[Mesh]:
    intake = loft(
        [_ring((front[0], front[1] + out * length_m, front[2]), 0.75 * radius_m) for out in (0.0, 0.01)]
    )
    return [painted(_pod(front, length_m, radius_m, 0.9), livery()), painted(intake, _DARK)]


def _propeller(reach_m: float, blades: int) -> Mesh:
    blade = slab(
        reach_m * np.array([(0, 0, 0), (0.09, 0, 0.55), (0, 0, 1), (-0.09, 0, 0.55)]), 0.03 * reach_m
    )
    turns = ((np.sin(each), np.cos(each)) for each in np.arange(blades) * 2.0 * np.pi / blades + 0.6)
    return painted(
        np.concatenate([blade @ np.array([(c, 0, -s), (0, 1, 0), (s, 0, c)]) for s, c in turns]), _DARK
    )


def _gear(spec: AeroplaneSpec, radius_m: float, axis_m: float, plan: _Plan) -> Mesh:
    """The main wheels are just behind the origin, so that they stay on the ground as the nose rises."""
    wheel_m = min(0.3 * radius_m, 0.7 * (axis_m - radius_m))
    track_m = radius_m * (1.05 if plan.is_high_winged and plan.engines else 1.7)
    parts: list[Mesh] = []
    for x_m, along in ((0.0, 0.37), (-track_m, -0.02), (track_m, -0.02)):
        y_m, top_m = along * spec.length_m, x_m * (0.4 if plan.is_high_winged else 1.0)
        leg = [(x_m, y_m, wheel_m), (top_m, y_m, axis_m - 0.5 * radius_m)]
        axle = [(x_m + side * 0.5 * wheel_m, y_m, wheel_m) for side in (-1, 1)]
        parts += painted(bar(leg, 0.25 * wheel_m, 4), _WING), painted(bar(axle, 1.08 * wheel_m, 8), _DARK)
    return joined(parts)
