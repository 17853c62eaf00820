"""The meshes of a cockpit. They are about the pilot's eye, in the aircraft's axes."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from rotorwash.base.vector import Vec3, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import located
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.view.scene.optics.cameras import USUAL_GAZE
from rotorwash.view.scene.shapes.airframe import still_mesh
from rotorwash.view.scene.shapes.canopies import TANDEM, TRANSPORT, Cabin
from rotorwash.view.scene.shapes.furnishings import (
    BLACK,
    DARK,
    FLOOR_M,
    GREY,
    METAL,
    console_meshes,
    crewman_mesh,
    seat_mesh,
    switches_mesh,
)
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    Paint,
    bar,
    block,
    joined,
    loft,
    painted,
    sheet,
    with_area,
)

PANEL_AXES = USUAL_GAZE
"""Square to the pilot's usual gaze, so that its dials are round on the screen."""
PANEL_M = out_of(PANEL_AXES, Vec3(0.0, 0.72, -0.32))
PANEL_UNIT_M = 0.00126
_PANEL_HALF_M = 0.335


def cabin_mesh(cabin: Cabin, shape: ShapeSpec) -> Mesh:
    """What is seen ahead, with what hides most first."""
    shell = joined(_shell(cabin, _lining(shape))).with_mirror_image().moved((cabin.middle_m, 0.0, 0.0))
    parts = [*_panel(cabin), shell]
    if cabin.canopy is TANDEM:
        parts.append(joined([seat_mesh(_lining(shape)), crewman_mesh()]).moved((cabin.middle_m, 1.4, -0.6)))
    return joined(parts)


def furniture_mesh(cabin: Cabin, shape: ShapeSpec) -> Mesh:
    """What is seen only with the head turned."""
    return joined(_furniture(cabin, _lining(shape)))


def outside_mesh(aircraft: AircraftSpec, shape: ShapeSpec, cabin: Cabin) -> Mesh:
    """What a pilot can see of the airframe: all that is behind the cockpit or well to its side."""
    mesh = still_mesh(aircraft, shape).moved(located(aircraft, aircraft.fuselage.eye) * -1.0)
    x_m, y_m, _ = mesh.triangles.transpose(2, 0, 1)
    is_behind = (y_m < cabin.shell_m()[0, 0, 1]).all(axis=1)
    kept = is_behind | (np.abs(x_m - cabin.middle_m) > cabin.half_width_m + 0.3).all(axis=1)
    return Mesh(mesh.triangles[kept], mesh.paints[kept])


def _lining(shape: ShapeSpec) -> Paint:
    """A grey with a trace of the outside's colour, which stays a trace however bright that is."""
    body = np.array(shape.colours.body) / 255.0
    red, green, blue = (0.43 + 0.4 * np.clip(body - body.mean(), -0.07, 0.07)).tolist()
    return red, green, blue, 0.0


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
    yield _on_panel(loft([outline, outline + np.array([0.0, 0.16, -0.06])]), GREY)
    # The glare shield is a hood, which is deepest at the top and runs out at the sides.
    brow = outline[1:-1]
    lip = brow + np.outer((0.1, 0.8, 1.0, 1.0, 0.8, 0.1), (0.0, -0.04, 0.022))
    back = brow * (1.0, 1.0, 0.9) + np.array([0.0, 0.3, -0.075])
    yield _on_panel(sheet([brow, lip]), BLACK)
    yield _on_panel(sheet([lip, back]), DARK)
    yield _on_panel(np.concatenate([_strut(lip[at : at + 2], 0.006) for at in range(len(lip) - 1)]), DARK)
    for x_m, z_m in product((left + 0.012, right - 0.012), (-0.095, 0.0, 0.082)):
        yield _on_panel(bar([(x_m, 0.0, z_m), (x_m, -0.002, z_m)], 0.0035), METAL)
    if len(cabin.seats_m) > 1 and (room_m := abs(cabin.middle_m) - _PANEL_HALF_M) > 0.06:
        radios = switches_mesh(2.0 * room_m - 0.03, 0.2, 4)
        upright = radios.triangles[..., [0, 2, 1]] * (1.0, -1.0, 1.0) + (cabin.middle_m, 0.0, 0.0)
        yield Mesh(upright @ np.array(PANEL_AXES) + PANEL_M, radios.paints)


def _furniture(cabin: Cabin, lining: Paint) -> Iterator[Mesh]:
    seat = seat_mesh(lining)
    yield seat
    if abs(cabin.middle_m) > 0.25:
        yield joined([seat, crewman_mesh()]).moved((2.0 * cabin.middle_m, -0.06, 0.0))
        yield from console_meshes(cabin.middle_m, max(0.1, 2.0 * abs(cabin.middle_m) - 0.74), -0.86)
    else:
        for side in (-1.0, 1.0):
            yield from console_meshes(cabin.middle_m + side * (cabin.half_width_m - 0.08), 0.12, -0.78)
    if cabin.canopy is TRANSPORT:
        overhead = switches_mesh(0.3, 0.5, 4).scaled((1.0, 1.0, -1.0))
        yield overhead.moved((cabin.middle_m, 0.2, cabin.shell_m()[2, -1, 2]))
    yield painted(block((-0.06, 0.06), (0.72, 0.84), (FLOOR_M, -0.54)), DARK)
