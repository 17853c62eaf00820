"""What stands in any cockpit: controls, seats, consoles and crew. Places are from the pilot's eye."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.view.scene.shapes.mesh import Floats, Mesh, Paint, bar, block, joined, painted, turned_solid

CYCLIC_M, COLLECTIVE_M = Vec3(0.0, 0.42, -1.12), Vec3(-0.31, -0.1, -0.9)
PEDALS_M = (Vec3(-0.13, 0.88, -1.08), Vec3(0.13, 0.88, -1.08))

GREY: Paint = (0.24, 0.26, 0.28, 0.0)
DARK: Paint = (0.2, 0.21, 0.22, 0.0)
BLACK: Paint = (0.1, 0.105, 0.11, 0.0)
METAL: Paint = (0.62, 0.63, 0.62, 0.0)
_CLOTH: Paint = (0.4, 0.42, 0.3, 0.0)
_RED: Paint = (0.85, 0.2, 0.14, 0.0)
_AMBER: Paint = (0.92, 0.7, 0.2, 0.0)
_WINDOW: Paint = (0.3, 0.5, 0.38, 0.0)
_BOX_WIDTH_M = 0.15
FLOOR_M = -1.15


def cyclic_mesh() -> Mesh:
    """About its pivot, as the other controls are."""
    grip = turned_solid([(0.016, 0.44), (0.023, 0.48), (0.02, 0.54), (0.03, 0.57), (0.022, 0.6)], 8)
    return joined(
        [
            painted(turned_solid([(0.08, -0.03), (0.025, 0.12)], 8), BLACK),
            painted(bar([(0, 0, 0), (0, 0.05, 0.25), (0, 0, 0.45)], 0.012), METAL),
            painted(grip, DARK),
            painted(block((-0.016, -0.002), (-0.02, -0.005), (0.59, 0.607)), _RED),
        ]
    )


def collective_mesh() -> Mesh:
    return joined(
        [
            painted(bar([(0, 0, 0), (0, 0.4, 0)], 0.014), METAL),
            painted(bar([(0, 0.36, 0), (0, 0.5, 0)], 0.024, 8), BLACK),
            painted(block((-0.035, 0.045), (0.5, 0.58), (-0.025, 0.03)), GREY),
            painted(block((0.0, 0.02), (0.52, 0.54), (0.03, 0.04)), _RED),
        ]
    )


def pedal_mesh() -> Mesh:
    return painted(block((-0.05, 0.05), (0.0, 0.02), (-0.05, 0.12), top_along=(0.07, 0.09)), METAL)


def switches_mesh(width_m: float, length_m: float, boxes: int) -> Mesh:
    """Boxes in a row along Y, with their knobs on top."""
    parts, each_m = [], length_m / boxes
    columns = max(1, round(width_m / _BOX_WIDTH_M))
    for row, column in product(range(boxes), range(columns)):
        middle_m = ((column + 0.5) / columns - 0.5) * width_m, (row + 0.5) * each_m - 0.5 * length_m, 0.0
        parts.append(_box(0.48 * width_m / columns, 0.45 * each_m, row + 2 * column).moved(middle_m))
    return joined(parts)


def _box(across_m: float, along_m: float, pattern: int) -> Mesh:
    """A radio with its window and knobs or, by its `pattern`, a row of switches. Its sizes are halves."""
    parts = [painted(block((-across_m, across_m), (-along_m, along_m), (0.0, 0.003)), BLACK)]
    if pattern % 3 != 1:
        window = block((-0.45 * across_m, 0.45 * across_m), (-0.003, 0.011), (0.003, 0.004))
        key = block((-0.08 * across_m, 0.08 * across_m), (-0.016, -0.009), (0.003, 0.006))
        knob = turned_solid([(0.009, 0.003), (0.007, 0.016)], 6) + np.array([0.73 * across_m, 0.0, 0.0])
        parts.append(painted(window, _WINDOW))
        parts += [painted(key, GREY).moved((at * across_m, 0.0, 0.0)) for at in (-0.36, -0.12, 0.12, 0.36)]
        return joined([*parts, painted(knob, METAL).with_mirror_image()])
    toggle = block((-0.002, 0.002), (-0.003, 0.003), (0.003, 0.016), (-0.003, 0.003), (0.004, 0.01))
    for index, at in enumerate((-0.7, -0.35, 0.0, 0.35, 0.7)):
        paint = (_RED, _AMBER)[pattern % 2] if index == pattern % 5 else METAL
        parts.append(painted(toggle, paint).moved((at * across_m, 0.0, 0.0)))
    return joined(parts)


def console_meshes(x_m: float, width_m: float, top_m: float) -> Iterator[Mesh]:
    yield painted(block((x_m - 0.5 * width_m, x_m + 0.5 * width_m), (-0.15, 0.62), (FLOOR_M, top_m)), GREY)
    yield switches_mesh(width_m - 0.02, 0.72, 9).moved((x_m, 0.235, top_m))


def seat_mesh(lining: Paint) -> Mesh:
    return joined(
        [
            painted(block((-0.22, 0.22), (-0.22, 0.28), (-0.92, -0.82), (-0.2, 0.2)), _CLOTH),
            painted(block((-0.23, 0.23), (-0.26, -0.17), (-0.85, -0.22), top_along=(-0.33, -0.26)), _CLOTH),
            painted(block((-0.12, 0.12), (-0.34, -0.26), (-0.22, 0.05), (-0.09, 0.09)), DARK),
            painted(block((-0.25, 0.25), (-0.28, 0.22), (FLOOR_M, -0.9)), lining),
        ]
    )


def _limb(path: list[tuple[float, float, float]], radius_m: float) -> Floats:
    """With a ball at each joint."""
    ball = turned_solid([(0.5, -0.9), (1.0, -0.35), (1.0, 0.35), (0.5, 0.9)], 6) * 1.05 * radius_m
    return np.concatenate([bar(path, radius_m), *(ball + joint for joint in path)])


def crewman_mesh() -> Mesh:
    """Seated, about his own eye."""
    helmet = turned_solid([(0.09, -0.11), (0.125, -0.03), (0.125, 0.04), (0.09, 0.11), (0.03, 0.14)], 10)
    limbs = (
        (0.045, [(0.2, -0.12, -0.24), (0.24, -0.02, -0.52), (0.03, 0.38, -0.58)]),
        (0.07, [(0.1, -0.08, -0.78), (0.16, 0.4, -0.76), (0.13, 0.82, -1.06)]),
    )
    suit: Paint = (0.33, 0.38, 0.27, 0.0)
    return joined(
        [
            painted(helmet, (0.42, 0.45, 0.34, 0.1)).moved((0.0, -0.07, 0.0)),
            painted(
                block((-0.085, 0.085), (0.0, 0.07), (-0.05, 0.05), (-0.08, 0.08)), (0.1, 0.12, 0.15, 1.0)
            ),
            painted(bar([(0, -0.06, -0.22), (0, -0.04, -0.06)], 0.06), (0.72, 0.54, 0.42, 0.0)),
            painted(block((-0.16, 0.16), (-0.18, 0.04), (-0.82, -0.19), (-0.21, 0.21), (-0.22, -0.02)), suit),
            *(painted(_limb(path, radius), suit).with_mirror_image() for radius, path in limbs),
        ]
    )
