"""Ground units' meshes, from their look and their size."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Side
from rotorwash.content.techref.forces import VehicleLook, VehicleSpec
from rotorwash.view.scene.shapes.figures import Figure
from rotorwash.view.scene.shapes.mesh import (
    Mesh,
    Paint,
    Span,
    bar,
    block,
    joined,
    livery,
    painted,
    turned_solid,
)

LIVERIES = {
    Side.FRIENDLY: (0.36, 0.5, 0.42),
    Side.ENEMY: (0.6, 0.39, 0.27),
    Side.NEUTRAL: (0.85, 0.85, 0.82),
}

_BODY, _SHADED, _HUB, _CANVAS = livery(), livery(0.78), livery(0.62), livery(1.2)
_RUBBER: Paint = (0.13, 0.13, 0.14, 0.0)
_STEEL: Paint = (0.24, 0.25, 0.26, 0.0)
_GLASS: Paint = (0.14, 0.22, 0.3, 0.0)
_PALE: Paint = (0.84, 0.84, 0.8, 0.0)
_SKIN: Paint = (0.76, 0.58, 0.45, 0.0)
_MOST_PEOPLE = 8


class _Yard:
    """Takes measures as shares of the unit's half width, half length and height."""

    def __init__(self, spec: VehicleSpec) -> None:
        self.spec = spec
        self.scale = np.array([0.5 * spec.width_m, 0.5 * spec.length_m, spec.height_m])

    def at(self, along: float, up: float) -> Vec3:
        return Vec3(*(self.scale * (0.0, along, up)).tolist())

    def box(
        self, paint: Paint, half: float, along: Span, up: Span, top: Span | None = None, taper: float = 1.0
    ) -> Mesh:
        solid = block((-half, half), along, up, (-half * taper, half * taper), top)
        return painted(solid * self.scale, paint)

    def tube(self, paint: Paint, across: float, along: Span, up: float, radius_m: float, sides: int) -> Mesh:
        tube = painted(bar(self.scale * [(across, end, up) for end in along], radius_m, sides), paint)
        return tube.with_mirror_image() if across else tube

    def wheels(self, *axles: float) -> Mesh:
        half_m, radius_m = self.scale[0], min(0.58, 0.21 * self.spec.height_m)
        paths = ([(side * half_m, at * self.scale[1], radius_m) for side in (-1, 1)] for at in axles)
        tyres = [painted(bar(path, radius_m, 8), _RUBBER) for path in paths]
        return joined([*tyres, self.hubs(axles, radius_m, 0.5 * radius_m)])

    def hubs(self, axles: Sequence[float], up_m: float, radius_m: float) -> Mesh:
        """Flat hexagons on both flanks."""
        angles = np.array([(0, corner, corner + 1) for corner in range(1, 5)]) * (math.tau / 6.0)
        disc = radius_m * np.stack([0.0 * angles, np.cos(angles), np.sin(angles)], axis=-1)
        discs = [disc + np.array([self.scale[0] + 0.02, at * self.scale[1], up_m]) for at in axles]
        return painted(np.concatenate(discs), _HUB).with_mirror_image()

    def tracked_hull(self, deck: float) -> Mesh:
        track = block((0.62, 1.0), (-0.78, 0.72), (0.0, 0.55 * deck), top_along=(-1.0, 0.98)) * self.scale
        belly = self.box(_SHADED, 0.62, (-0.85, 0.75), (0.2 * deck, 0.55 * deck), (-1.0, 1.0))
        upper = self.box(_BODY, 1.0, (-1.0, 1.0), (0.55 * deck, deck), (-0.94, 0.55), 0.86)
        axle_m = 0.27 * deck * self.spec.height_m
        road_wheels = self.hubs((-0.66, -0.34, -0.02, 0.3, 0.62), axle_m, min(axle_m, 0.15 * self.scale[1]))
        return joined([painted(track, _RUBBER).with_mirror_image(), road_wheels, belly, upper])

    def lorry(self, roof: float = 0.8) -> Mesh:
        """With a flat bed at half the height of its roof."""
        return joined(
            [
                self.wheels(-0.68, -0.32, 0.68),
                self.box(_SHADED, 0.92, (-1.0, 0.95), (0.3 * roof, 0.5 * roof)),
                self.box(_BODY, 0.72, (0.68, 1.0), (0.4 * roof, 0.68 * roof), (0.68, 0.96), 0.9),
                self.cab((0.32, 0.7), (0.5 * roof, roof)),
            ]
        )

    def cab(self, along: Span, up: Span) -> Mesh:
        (back, front), (floor, roof) = along, up
        sill, eave, rake = floor + 0.42 * (roof - floor), floor + 0.86 * (roof - floor), 0.2 * (front - back)
        return joined(
            [
                self.box(_BODY, 0.9, along, (floor, sill)),
                self.box(_GLASS, 0.88, along, (sill, eave), (back, front - rake), 0.92),
                self.box(_BODY, 0.84, (back - 0.01, front - 0.9 * rake), (eave, roof), taper=0.9),
            ]
        )

    def armed(self, hull: list[Mesh], turret: list[Mesh], gun: list[Mesh], pivot_m: Vec3) -> Figure:
        barrel = joined(gun)
        muzzle_m = float(barrel.triangles[..., 1].max()) - pivot_m.y
        return Figure(joined(hull), joined(turret), barrel, pivot_m, muzzle_m)


def _soldier(kneeling: bool = False) -> Mesh:
    hip_m = 0.45 if kneeling else 0.85
    legs = block((-0.22, 0.22), (-0.2, 0.14), (0.0, hip_m), (-0.18, 0.18), (-0.11, 0.11))
    trunk = block((-0.2, 0.2), (-0.14, 0.12), (0.0, 0.62), (-0.3, 0.3), (-0.22, 0.13))
    face = block((-0.09, 0.09), (-0.09, 0.1), (0.62, 0.8))
    helmet = block((-0.15, 0.15), (-0.16, 0.15), (0.78, 0.94), (-0.08, 0.08), (-0.09, 0.07))
    rifle = block((0.1, 0.17), (0.0, 0.8), (0.38, 0.47))
    above = [painted(trunk, _BODY), painted(face, _SKIN), painted(helmet, _SHADED), painted(rifle, _RUBBER)]
    return joined([painted(legs, _SHADED), joined(above).moved((0.0, 0.0, hip_m))])


def _squad(yard: _Yard, count: int) -> list[Mesh]:
    """Spread like the seeds of a sunflower, over no less ground than they need to stand on."""
    spread_m = np.maximum(yard.scale[:2], 0.6 * math.sqrt(count))
    places = np.sqrt((np.arange(count) + 0.7) / count) * np.exp(2.4j * np.arange(count))
    return [
        _soldier(index % 3 == 0).turned(0.4 * at.real).moved((*(spread_m * (at.real, at.imag)), 0.0))
        for index, at in enumerate(places)
    ]


def _infantry(yard: _Yard) -> Figure:
    people = min(max(yard.spec.people, 1), _MOST_PEOPLE)
    return Figure(joined(_squad(yard, people)), pivot_m=Vec3(0.0, 0.0, 1.2), muzzle_m=1.0)


def _missile_team(yard: _Yard) -> Figure:
    tube = painted(bar([(0.24, -0.7, 1.55), (0.24, 1.0, 1.55)], 0.1), _STEEL)
    others = min(max(yard.spec.people - 1, 1), _MOST_PEOPLE)
    return yard.armed(_squad(yard, others), [_soldier()], [tube], Vec3(0.0, 0.0, 1.55))


def _pickup(yard: _Yard) -> Figure:
    hull = [
        yard.wheels(-0.58, 0.62),
        yard.box(_BODY, 0.94, (-1.0, 1.0), (0.2, 0.54), (-1.0, 0.94)),
        yard.box(_STEEL, 0.8, (-0.94, -0.18), (0.5, 0.55)),
        yard.cab((-0.12, 0.52), (0.42, 0.9)),
    ]
    if not yard.spec.weapons:
        return Figure(joined(hull))
    post = yard.box(_STEEL, 0.12, (-0.6, -0.5), (0.5, 1.05))
    gunner = _soldier(True).moved(yard.at(-0.78, 0.52))
    gun = yard.tube(_RUBBER, 0.0, (-0.7, 0.15), 1.08, 0.07, 4)
    return yard.armed(hull, [post, gunner], [gun], yard.at(-0.55, 1.08))


def _truck(yard: _Yard) -> Figure:
    sides = yard.box(_BODY, 0.98, (-1.0, 0.26), (0.4, 0.58))
    tilt = yard.box(_CANVAS, 0.96, (-0.99, 0.25), (0.58, 0.88))
    top = yard.box(_CANVAS, 0.96, (-0.99, 0.25), (0.88, 1.0), taper=0.6)
    return Figure(joined([yard.lorry(), sides, tilt, top]))


def _fuel_truck(yard: _Yard) -> Figure:
    radius_m = 0.33 * yard.spec.height_m
    tank = yard.tube(_PALE, 0.0, (-0.98, 0.26), 0.68, radius_m, 8)
    bands = (yard.tube(_BODY, 0.0, (at, at + 0.14), 0.68, 1.04 * radius_m, 8) for at in (-0.8, -0.06))
    return Figure(joined([yard.lorry(), tank, *bands]))


def _carrier(yard: _Yard) -> Figure:
    hull = [
        yard.wheels(-0.66, -0.26, 0.2, 0.6),
        yard.box(_SHADED, 0.7, (-0.88, 0.72), (0.18, 0.48), (-1.0, 1.0), 1.38),
        yard.box(_BODY, 0.97, (-1.0, 1.0), (0.48, 0.78), (-0.9, 0.52), 0.68),
    ]
    turret = yard.box(_SHADED, 0.48, (-0.04, 0.38), (0.78, 1.0), (0.03, 0.27), 0.6)
    gun = yard.tube(_STEEL, 0.0, (0.2, 0.85), 0.9, 0.07, 4)
    return yard.armed(hull, [turret], [gun], yard.at(0.17, 0.9))


def _tank(yard: _Yard) -> Figure:
    radius_m, height_m = 0.72 * yard.scale[0], yard.spec.height_m
    profile = [(0.85, 0.6), (1.0, 0.7), (0.62, 0.95)]
    dome = turned_solid([(radius * radius_m, up * height_m) for radius, up in profile], 8) * (1.0, 1.15, 1.0)
    turret = [painted(dome, _BODY), yard.box(_SHADED, 0.42, (-0.55, -0.25), (0.68, 0.88))]
    turret.append(yard.box(_SHADED, 0.18, (-0.12, 0.04), (0.95, 1.04)).moved((0.3 * radius_m, 0.0, 0.0)))
    gun = [
        yard.tube(_SHADED, 0.0, (0.2, 1.55), 0.78, 0.1, 5),
        yard.tube(_STEEL, 0.0, (0.9, 1.1), 0.78, 0.15, 5),
    ]
    return yard.armed([yard.tracked_hull(0.6)], turret, gun, yard.at(0.0, 0.78))


def _towed_gun(yard: _Yard) -> Figure:
    legs = (painted(bar(yard.scale * [(-x, -0.8, 0.05), (x, 0.8, 0.05)], 0.11, 4), _SHADED) for x in (-1, 1))
    hull = [*legs, yard.wheels(0.0), yard.box(_SHADED, 0.55, (-0.35, 0.35), (0.05, 0.3))]
    turret = [
        yard.box(_BODY, 0.4, (-0.25, 0.2), (0.3, 0.75), (-0.2, 0.1)),
        _soldier(True).moved(yard.at(-0.42, 0.25)),
    ]
    gun = [
        yard.tube(_STEEL, 0.14, (-0.2, 1.1), 0.75, 0.06, 4),
        yard.box(_BODY, 0.62, (-0.15, 0.15), (0.62, 0.86)),
    ]
    return yard.armed(hull, turret, gun, yard.at(0.0, 0.75))


def _gun_vehicle(yard: _Yard) -> Figure:
    dish = yard.tube(_PALE, 0.0, (-0.48, -0.42), 1.02, 0.2 * yard.spec.width_m, 8)
    turret = [yard.box(_BODY, 0.86, (-0.55, 0.35), (0.5, 0.8), (-0.5, 0.22), 0.85), dish]
    guns = [yard.tube(_STEEL, 0.16, (0.1, 1.0), up, 0.06, 4) for up in (0.62, 0.72)]
    return yard.armed([yard.tracked_hull(0.5)], turret, guns, yard.at(-0.05, 0.67))


def _missile_vehicle(yard: _Yard) -> Figure:
    length_m, radius_m = 0.62 * yard.spec.length_m, 0.06 * yard.spec.width_m
    body = turned_solid([(radius_m, -0.35 * length_m), (radius_m, 0.5 * length_m), (0.0, 0.65 * length_m)], 5)
    # They ride with their noses up, whatever the aim.
    raised = body[..., [0, 2, 1]] @ np.array([(1.0, 0.0, 0.0), (0.0, 0.96, 0.28), (0.0, -0.28, 0.96)])
    pivot_m = yard.at(-0.15, 0.85)
    missiles = [
        painted(raised, _PALE).moved(pivot_m + Vec3(across * yard.scale[0], 0.0, 0.0))
        for across in (-0.75, -0.4, 0.4, 0.75)
    ]
    turret = [
        yard.box(_SHADED, 0.55, (-0.45, 0.15), (0.5, 0.8), (-0.35, 0.05)),
        yard.box(_BODY, 0.24, (-0.25, 0.0), (0.8, 1.05)),
    ]
    return yard.armed([yard.tracked_hull(0.5)], turret, missiles, pivot_m)


def _radar(yard: _Yard) -> Figure:
    hull = [yard.lorry(0.62), yard.box(_BODY, 0.96, (-1.0, 0.24), (0.31, 0.64), taper=0.9)]
    hull.append(yard.box(_STEEL, 0.12, (-0.42, -0.34), (0.64, 0.9)))
    middle = yard.box(_PALE, 0.6, (-0.34, -0.31), (0.76, 1.14), (-0.42, -0.39))
    wing = yard.box(_PALE, 0.55, (-0.015, 0.015), (0.8, 1.1), (-0.08, -0.05)).turned(-0.35)
    wings = wing.moved(yard.scale * (1.1, -0.26, 0.0)).with_mirror_image()
    return Figure(joined(hull), joined([middle, wings]), pivot_m=yard.at(-0.38, 0.9))


def _artillery(yard: _Yard) -> Figure:
    turret = yard.box(_BODY, 0.88, (-0.92, 0.08), (0.52, 1.0), (-0.88, -0.1), 0.8)
    gun = [
        yard.tube(_SHADED, 0.0, (-0.2, 1.3), 0.76, 0.13, 5),
        yard.tube(_STEEL, 0.0, (1.25, 1.42), 0.76, 0.22, 4),
    ]
    return yard.armed([yard.tracked_hull(0.52)], [turret], gun, yard.at(-0.4, 0.76))


_BUILDERS: dict[VehicleLook, Callable[[_Yard], Figure]] = {
    "infantry": _infantry,
    "missile_team": _missile_team,
    "pickup": _pickup,
    "truck": _truck,
    "fuel_truck": _fuel_truck,
    "carrier": _carrier,
    "tank": _tank,
    "towed_gun": _towed_gun,
    "gun_vehicle": _gun_vehicle,
    "missile_vehicle": _missile_vehicle,
    "radar": _radar,
    "artillery": _artillery,
}


def vehicle_figure(spec: VehicleSpec) -> Figure:
    return _BUILDERS[spec.look](_Yard(spec))


def distant_figure() -> Figure:
    """Any unit that is only a few pixels across. It is a metre each way."""
    return Figure(painted(block((-0.5, 0.5), (-0.5, 0.5), (0.0, 0.9), (-0.4, 0.4), (-0.45, 0.3)), _SHADED))
