"""The meshes of a cockpit. They are about the pilot's eye, in the aircraft's axes."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rotorwash.base.vector import Vec3, attitude_from, axes_of, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import located
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.view.scene.airframe import still_mesh
from rotorwash.view.scene.cameras import COCKPIT_LOOK_DOWN_RAD
from rotorwash.view.scene.canopies import TANDEM, TRANSPORT, Cabin
from rotorwash.view.scene.mesh import (
    Floats,
    Mesh,
    Paint,
    bar,
    block,
    joined,
    loft,
    painted,
    sheet,
    turned_solid,
    with_area,
)

PANEL_AXES = axes_of(attitude_from(0.0, -COCKPIT_LOOK_DOWN_RAD, 0.0))
"""Square to the pilot's usual gaze, so that its dials are round on the screen."""
PANEL_M = out_of(PANEL_AXES, Vec3(0.0, 0.72, -0.32))
PANEL_UNIT_M = 0.00126
CYCLIC_M, COLLECTIVE_M = Vec3(0.0, 0.42, -1.12), Vec3(-0.31, -0.1, -0.9)
PEDALS_M = (Vec3(-0.13, 0.88, -1.08), Vec3(0.13, 0.88, -1.08))

_PANEL: Paint = (0.24, 0.26, 0.28, 0.0)
_SHIELD: Paint = (0.2, 0.21, 0.22, 0.0)
_BLACK: Paint = (0.1, 0.105, 0.11, 0.0)
_METAL: Paint = (0.62, 0.63, 0.62, 0.0)
_CLOTH: Paint = (0.4, 0.42, 0.3, 0.0)
_RED: Paint = (0.85, 0.2, 0.14, 0.0)
_AMBER: Paint = (0.92, 0.7, 0.2, 0.0)
_FLOOR_M = -1.15
_PANEL_HALF_M = 0.335


def cabin_mesh(cabin: Cabin, shape: ShapeSpec) -> Mesh:
    """All that does not move, with what hides most first."""
    red, green, blue = (0.33 + 0.3 * level / 255.0 for level in shape.colours.body)
    lining: Paint = (red, green, blue, 0.0)
    shell = joined(_shell(cabin, lining)).with_mirror_image().moved((cabin.middle_m, 0.0, 0.0))
    return joined([*_panel(cabin), shell, *_furniture(cabin, lining)])


def outside_mesh(aircraft: AircraftSpec, shape: ShapeSpec, cabin: Cabin) -> Mesh:
    """What a pilot can see of the airframe: all that is behind the cockpit or well to its side."""
    mesh = still_mesh(aircraft, shape).moved(located(aircraft, aircraft.fuselage.eye) * -1.0)
    x_m, y_m, _ = mesh.triangles.transpose(2, 0, 1)
    is_behind = (y_m < cabin.shell_m()[0, 0, 1]).all(axis=1)
    kept = is_behind | (np.abs(x_m - cabin.middle_m) > cabin.half_width_m + 0.3).all(axis=1)
    return Mesh(mesh.triangles[kept], mesh.paints[kept])


def cyclic_mesh() -> Mesh:
    """About its pivot, as the other controls are."""
    grip = turned_solid([(0.016, 0.44), (0.023, 0.48), (0.02, 0.54), (0.03, 0.57), (0.022, 0.6)], 8)
    return joined(
        [
            painted(turned_solid([(0.08, -0.03), (0.025, 0.12)], 8), _BLACK),
            painted(bar([(0, 0, 0), (0, 0.05, 0.25), (0, 0, 0.45)], 0.012), _METAL),
            painted(grip, _SHIELD),
            painted(block((-0.016, -0.002), (-0.02, -0.005), (0.59, 0.607)), _RED),
        ]
    )


def collective_mesh() -> Mesh:
    return joined(
        [
            painted(bar([(0, 0, 0), (0, 0.4, 0)], 0.014), _METAL),
            painted(bar([(0, 0.36, 0), (0, 0.5, 0)], 0.024, 8), _BLACK),
            painted(block((-0.035, 0.045), (0.5, 0.58), (-0.025, 0.03)), _PANEL),
            painted(block((0.0, 0.02), (0.52, 0.54), (0.03, 0.04)), _RED),
        ]
    )


def pedal_mesh() -> Mesh:
    return painted(block((-0.05, 0.05), (0.0, 0.02), (-0.05, 0.12), top_along=(0.07, 0.09)), _METAL)


def _shell(cabin: Cabin, lining: Paint) -> Iterator[Mesh]:
    points, bays = cabin.shell_m(), cabin.canopy.bays
    frame: Paint = (0.62 * lining[0], 0.62 * lining[1], 0.62 * lining[2], 0.0)
    bulkhead = sheet([points[0], points[0] * (0.0, 1.0, 1.0)])
    yield painted(with_area(bulkhead), lining)
    for bay, level in product(range(len(bays)), range(len(bays[0]))):
        cell, corners = bays[bay][level], points[bay : bay + 2, level : level + 2]
        if cell == "#":
            yield painted(with_area(sheet(corners)), lining if level else frame)
        # Each cell frames its upper and its forward edge, wherever a pane ends there.
        above = bays[bay][level + 1 : level + 2] or cell.lower()
        ahead = bays[bay + 1][level] if bay + 1 < len(bays) else cell
        for neighbour, edge in ((above, corners[:, 1]), (ahead, corners[1])):
            if neighbour != cell and not np.allclose(*edge):
                yield painted(_strut(edge, cabin.canopy.frame_m), frame)


def _strut(ends: Floats, radius_m: float) -> Floats:
    """A little longer than its edge, so that the corners of a frame are closed."""
    along = (ends[1] - ends[0]) * 0.4 * radius_m / np.linalg.norm(ends[1] - ends[0])
    return bar([ends[0] - along, ends[1] + along], radius_m)


def _on_panel(triangles: Floats, paint: Paint) -> Mesh:
    """From the panel's own axes, in which y goes into it."""
    return painted(triangles @ np.array(PANEL_AXES) + PANEL_M, paint)


def _panel(cabin: Cabin) -> Iterator[Mesh]:
    left, right = min(cabin.seats_m) - _PANEL_HALF_M, max(cabin.seats_m) + _PANEL_HALF_M
    outline = np.array(
        [
            (left + 0.04, 0, -0.15),
            (left - 0.012, 0, -0.1),
            (left - 0.012, 0, 0.08),
            (left + 0.025, 0, 0.112),
            (right - 0.025, 0, 0.112),
            (right + 0.012, 0, 0.08),
            (right + 0.012, 0, -0.1),
            (right - 0.04, 0, -0.15),
        ]
    )
    yield _on_panel(loft([outline, outline + np.array([0.0, 0.16, -0.06])]), _PANEL)
    # The glare shield is a hood, which is deepest at the top and runs out at the sides.
    brow = outline[1:-1]
    lip = brow + np.outer((0.1, 0.8, 1.0, 1.0, 0.8, 0.1), (0.0, -0.04, 0.022))
    back = brow * (1.0, 1.0, 0.9) + np.array([0.0, 0.3, -0.075])
    yield _on_panel(sheet([brow, lip]), _BLACK)
    yield _on_panel(sheet([lip, back]), _SHIELD)
    yield _on_panel(np.concatenate([_strut(lip[at : at + 2], 0.006) for at in range(len(lip) - 1)]), _SHIELD)
    for x_m, z_m in product((left + 0.012, right - 0.012), (-0.095, 0.0, 0.082)):
        yield _on_panel(bar([(x_m, 0.0, z_m), (x_m, -0.002, z_m)], 0.0035), _METAL)
    if len(cabin.seats_m) > 1 and (room_m := abs(cabin.middle_m) - _PANEL_HALF_M) > 0.06:
        radios = _switches(2.0 * room_m - 0.03, 0.2, 3)
        upright = radios.triangles[..., [0, 2, 1]] * (1.0, -1.0, 1.0) + (cabin.middle_m, 0.0, 0.0)
        yield Mesh(upright @ np.array(PANEL_AXES) + PANEL_M, radios.paints)


def _switches(width_m: float, length_m: float, boxes: int) -> Mesh:
    """Boxes in a row along Y, with their knobs on top."""
    parts, each_m = [], length_m / boxes
    knobs = max(2, round(width_m / 0.06))
    for box in range(boxes):
        y_m = (box + 0.5) * each_m - 0.5 * length_m
        plate = block(
            (-0.5 * width_m, 0.5 * width_m), (y_m - 0.45 * each_m, y_m + 0.45 * each_m), (0.0, 0.004)
        )
        parts.append(painted(plate, _BLACK))
        for knob in range(knobs):
            paint = (_METAL, _PANEL, _METAL, _AMBER, _PANEL, _METAL, _RED)[(3 * box + 2 * knob) % 7]
            button = painted(block((-0.007, 0.007), (-0.007, 0.007), (0.004, 0.014)), paint)
            parts.append(button.moved(((knob + 0.5) * width_m / knobs - 0.5 * width_m, y_m, 0.0)))
    return joined(parts)


def _console(x_m: float, width_m: float, top_m: float) -> Iterator[Mesh]:
    yield painted(block((x_m - 0.5 * width_m, x_m + 0.5 * width_m), (-0.15, 0.62), (_FLOOR_M, top_m)), _PANEL)
    yield _switches(width_m - 0.02, 0.72, 6).moved((x_m, 0.235, top_m))


def _seat(lining: Paint) -> Mesh:
    return joined(
        [
            painted(block((-0.22, 0.22), (-0.22, 0.28), (-0.92, -0.82), (-0.2, 0.2)), _CLOTH),
            painted(block((-0.23, 0.23), (-0.26, -0.17), (-0.85, -0.22), top_along=(-0.33, -0.26)), _CLOTH),
            painted(block((-0.12, 0.12), (-0.34, -0.26), (-0.22, 0.05), (-0.09, 0.09)), _SHIELD),
            painted(block((-0.25, 0.25), (-0.28, 0.22), (_FLOOR_M, -0.9)), lining),
        ]
    )


def _limb(path: list[tuple[float, float, float]], radius_m: float) -> Floats:
    """With a ball at each joint."""
    ball = turned_solid([(0.5, -0.9), (1.0, -0.35), (1.0, 0.35), (0.5, 0.9)], 6) * 1.05 * radius_m
    return np.concatenate([bar(path, radius_m), *(ball + joint for joint in path)])


def _crewman() -> Mesh:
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


def _furniture(cabin: Cabin, lining: Paint) -> Iterator[Mesh]:
    seat = _seat(lining)
    yield seat
    if abs(cabin.middle_m) > 0.25:
        yield joined([seat, _crewman()]).moved((2.0 * cabin.middle_m, -0.06, 0.0))
        yield from _console(cabin.middle_m, max(0.1, 2.0 * abs(cabin.middle_m) - 0.74), -0.86)
    else:
        for side in (-1.0, 1.0):
            yield from _console(cabin.middle_m + side * (cabin.half_width_m - 0.08), 0.12, -0.78)
    if cabin.canopy is TANDEM:
        yield joined([seat, _crewman()]).moved((cabin.middle_m, 1.4, -0.6))
    if cabin.canopy is TRANSPORT:
        overhead = _switches(0.3, 0.5, 4).scaled((1.0, 1.0, -1.0))
        yield overhead.moved((cabin.middle_m, 0.2, cabin.shell_m()[2, -1, 2]))
    yield painted(block((-0.06, 0.06), (0.72, 0.84), (_FLOOR_M, -0.54)), _SHIELD)
