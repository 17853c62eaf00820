"""Loads' meshes, from their look and their size. Each stands on the origin, with its length along Y."""

from collections.abc import Callable

import numpy as np

from rotorwash.content.techref.lifting import CargoLook, CargoSpec
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    Paint,
    Span,
    bar,
    block,
    joined,
    painted,
    turned_solid,
)

_PLANKS: Paint = (0.76, 0.6, 0.38, 0.0)
_BATTENS: Paint = (0.5, 0.36, 0.2, 0.0)
_OLIVE: Paint = (0.42, 0.48, 0.3, 0.0)
_SAND: Paint = (0.72, 0.64, 0.45, 0.0)
_RUST: Paint = (0.7, 0.25, 0.15, 0.0)
_RIBS: Paint = (0.54, 0.18, 0.11, 0.0)
_BARK: Paint = (0.42, 0.29, 0.18, 0.0)
_STEEL: Paint = (0.27, 0.29, 0.28, 0.0)
_RUBBER: Paint = (0.13, 0.13, 0.14, 0.0)
_GLASS: Paint = (0.14, 0.22, 0.3, 0.0)

# Where the four legs of the sling take hold, as shares of the half width, the half length and the height.
_EYES: dict[CargoLook, tuple[float, float, float]] = {
    "net": (0.3, 0.3, 0.95),
    "drums": (0.8, 0.8, 1.0),
    "howitzer": (0.25, 0.3, 0.5),
    "vehicle": (0.8, 0.85, 0.55),
    "logs": (0.3, 0.45, 0.9),
}


class _Shop:
    """Takes measures as shares of the load's half width, half length and height."""

    def __init__(self, spec: CargoSpec) -> None:
        self.scale = np.array([0.5 * spec.width_m, 0.5 * spec.length_m, spec.height_m])

    def box(self, paint: Paint, across: Span, along: Span, up: Span, top_along: Span | None = None) -> Mesh:
        return painted(block(across, along, up, None, top_along) * self.scale, paint)

    def rod(self, paint: Paint, radius_m: float, *path: tuple[float, float, float], sides: int = 6) -> Mesh:
        return painted(bar(self.scale * path, radius_m, sides), paint)

    def wheels(self, along: float, radius: float) -> Mesh:
        ends = (0.72, along, radius), (1.0, along, radius)
        return self.rod(_RUBBER, radius * self.scale[2], *ends, sides=10).with_mirror_image()


def _crate(shop: _Shop) -> list[Mesh]:
    hoops = (shop.box(_BATTENS, (-1, 1), (at - 0.08, at + 0.08), (0, 1)) for at in (-0.92, 0.0, 0.92))
    rims = (shop.box(_BATTENS, (-0.99, 0.99), (-0.99, 0.99), up) for up in ((0.02, 0.14), (0.84, 0.95)))
    return [shop.box(_PLANKS, (-0.94, 0.94), (-0.96, 0.96), (0.06, 0.97)), *hoops, *rims]


def _net(shop: _Shop) -> list[Mesh]:
    profile = [(0.7, 0.0), (1.0, 0.25), (0.95, 0.6), (0.4, 0.95)]
    parts = [painted(turned_solid(profile, 8) * shop.scale, _SAND)]
    ways = np.exp(0.25j * np.pi * np.arange(9))
    for way in ways[:8]:
        parts.append(shop.rod(_RUBBER, 0.03, *((r * way.real, r * way.imag, z) for r, z in profile), sides=3))
    for r, z in profile[1:]:
        parts.append(shop.rod(_RUBBER, 0.03, *((r * way.real, r * way.imag, z) for way in ways), sides=3))
    return parts


def _drums(shop: _Shop) -> list[Mesh]:
    parts = [shop.box(_PLANKS, (-1, 1), (-1, 1), (0, 0.12))]
    for paint, profile in ((_RUST, [(0.92, 0.12), (0.92, 1.0)]), (_SAND, [(0.97, 0.48), (0.97, 0.64)])):
        drum = turned_solid(profile, 10) * (0.5, 1 / 3, 1.0)
        places = ((x, y, 0.0) for x in (-0.5, 0.5) for y in (-2 / 3, 0.0, 2 / 3))
        parts += (painted((drum + place) * shop.scale, paint) for place in places)
    return parts


def _container(shop: _Shop) -> list[Mesh]:
    ribs = (
        shop.box(_RIBS, (-1, 1), (at - 0.03, at + 0.03), (0, 1))
        for at in np.linspace(-0.97, 0.97, 11).tolist()
    )
    locks = (shop.rod(_SAND, 0.03, (x, -1.0, 0.05), (x, -1.0, 0.95)) for x in (-0.6, -0.15, 0.15, 0.6))
    return [shop.box(_RUST, (-0.95, 0.95), (-0.99, 0.99), (0.02, 0.98)), *ribs, *locks]


def _howitzer(shop: _Shop) -> list[Mesh]:
    trails = shop.rod(_OLIVE, 0.11, (0.55, 0.1, 0.32), (0.5, -0.5, 0.25), (0.08, -1.0, 0.08))
    return [
        shop.wheels(0.08, 0.33),
        trails.with_mirror_image(),
        shop.box(_OLIVE, (-0.72, 0.72), (0.0, 0.16), (0.22, 0.42)),
        shop.box(_OLIVE, (-0.3, 0.3), (-0.2, 0.18), (0.4, 0.74), (-0.15, 0.1)),
        shop.rod(_OLIVE, 0.17, (0, -0.3, 0.62), (0, 0.4, 0.79)),
        shop.rod(_STEEL, 0.08, (0, 0.4, 0.79), (0, 0.92, 0.92)),
        shop.rod(_STEEL, 0.13, (0, 0.9, 0.915), (0, 1.0, 0.94)),
    ]


def _vehicle(shop: _Shop) -> list[Mesh]:
    return [
        *(shop.wheels(along, 0.25) for along in (-0.64, 0.66)),
        shop.box(_SAND, (-0.95, 0.95), (-1, 1), (0.25, 0.62), (-1.0, 0.95)),
        shop.box(_GLASS, (-0.86, 0.86), (-0.45, 0.35), (0.62, 0.9), (-0.45, 0.27)),
        shop.box(_SAND, (-0.9, 0.9), (-0.5, 0.3), (0.9, 1.0)),
        shop.box(_SAND, (-0.9, 0.9), (-0.98, -0.4), (0.62, 0.98), (-0.55, -0.4)),
        shop.box(_SAND, (-0.89, 0.89), (-0.08, -0.02), (0.62, 0.9)),
    ]


def _logs(shop: _Shop) -> list[Mesh]:
    radius_m, parts = min(0.34 * shop.scale[0], 0.2 * shop.scale[2]), []
    stack = ((-0.66, 0.18), (0.0, 0.18), (0.66, 0.18), (-0.33, 0.5), (0.33, 0.5), (0.0, 0.82))
    for index, (x, z) in enumerate(stack):
        back, front = 0.03 * (index % 3) - 0.99, 0.99 - 0.04 * (index % 2)
        parts.append(shop.rod(_BARK, radius_m, (x, back, z), (x, front, z), sides=7))
        parts.append(shop.rod(_PLANKS, 0.8 * radius_m, (x, back - 0.01, z), (x, front + 0.01, z), sides=7))
    return parts


_BUILDERS: dict[CargoLook, Callable[[_Shop], list[Mesh]]] = {
    "crate": _crate,
    "net": _net,
    "drums": _drums,
    "container": _container,
    "howitzer": _howitzer,
    "vehicle": _vehicle,
    "logs": _logs,
}


def cargo_mesh(spec: CargoSpec) -> Mesh:
    return joined(_BUILDERS[spec.look](_Shop(spec)))


def eyes_m(spec: CargoSpec) -> Floats:
    """Where the sling's legs take hold."""
    corners = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)])
    eyes: Floats = corners * _Shop(spec).scale * _EYES.get(spec.look, (0.95, 0.95, 1.0))
    return eyes
