"""What is drawn on the map: the route with its names, the trail, and the aircraft."""

import math
from collections.abc import Iterable

import numpy as np
from panda3d.core import CardMaker, SamplerState, Texture
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.plan import Plan
from rotorwash.content.techref.geometry import rotor_mounts
from rotorwash.protocol.frame import Pose, Readout
from rotorwash.view.drawing.canvas import Node, cleared, group, move, reveal, stretch
from rotorwash.view.drawing.palette import FRIEND, MOTION, ROUTE, WARNING, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import glyph_shader
from rotorwash.view.hud.flying.dials import VELOCITY_AHEAD_S, pad_symbol
from rotorwash.view.scene.shapes.airframe import silhouette
from rotorwash.view.scene.spin import phases_rad
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.tactical.inks import BLACK, BLUE, MAGENTA

_ARROWHEAD = [(0.0, 9.0), (6.0, -7.0), (0.0, -3.5), (-6.0, -7.0)]
_PAD_RADIUS = 11.0
_TRAIL = faded(BLUE, 0.55)


class RouteLayer:
    """`land` is measured in metres. Marks on it keep their size on the screen."""

    def __init__(self, land: Node, plan: Plan) -> None:
        self._points = plan.points_m
        Sketch().line(self._points, faded(MAGENTA, 0.7), 1.6).attach(land)
        self._leg_holder = group(land)
        self._leg: int | None = None
        self._pads = [
            (pad_symbol(1.0).attach(group(land, pad.x_m, pad.y_m)), pad.radius_m) for pad in plan.pads
        ]
        self._places = [(pad.name, pad.x_m, pad.y_m, pad.radius_m) for pad in plan.pads]
        self._places += ((point.name, point.x_m, point.y_m, 0.0) for point in plan.route[:-1])
        diamond = Sketch(halo=True).polygon([polar(degrees, 6.5) for degrees in range(0, 360, 90)], ROUTE)
        self._diamonds = [diamond.attach(group(land, point.x_m, point.y_m)) for point in plan.route[:-1]]
        self._unit_m = 0.0

    def update(self, chart: Chart, waypoint: int | None) -> list[Name]:
        """Returns the names of what is on the screen. With no `waypoint`, no leg is lit."""
        if waypoint != self._leg:
            self._leg = waypoint
            leg = [] if waypoint is None else self._points[waypoint : waypoint + 2]
            Sketch().line(leg, MAGENTA, 3.0).attach(cleared(self._leg_holder))
        least = _PAD_RADIUS * chart.symbol_scale
        if (unit_m := chart.unit_m) != self._unit_m:
            self._unit_m = unit_m
            for pad, radius_m in self._pads:
                pad.set_scale(max(radius_m, least * unit_m))
            for diamond in self._diamonds:
                diamond.set_scale(unit_m * chart.symbol_scale)
        return [
            Name(name, place, max(radius_m / unit_m, least), size=16)
            for name, x_m, y_m, radius_m in self._places
            if chart.shows(place := chart.place(x_m, y_m), radius_m / unit_m + 30.0)
        ]


class Trail:
    """Where the aircraft has been. A long trail is thinned, so that it never costs more to draw."""

    _MOST_POINTS = 500

    def __init__(self, land: Node) -> None:
        self._holder = group(land)
        self._tail = Sketch().line([(0, 0), (0, 1)], _TRAIL, 2.0).attach(land)
        self._points: list[Point] = []
        self._stale = False

    def clear(self) -> None:
        self._points, self._stale = [], True

    def retrace(self, places_m: Iterable[Point]) -> None:
        """From the start, with a place for each second."""
        self.clear()
        for here in places_m:
            self._add(here, 0.0)

    def extend(self, now: Readout) -> None:
        self._add((now.x_m, now.y_m), now.ground_speed_mps)

    def _add(self, here: Point, apart_m: float) -> None:
        if self._points and math.dist(self._points[-1], here) < max(2.0, apart_m):
            return
        if len(self._points) >= self._MOST_POINTS:
            del self._points[1 : self._MOST_POINTS // 2 : 2]
        self._points.append(here)
        self._stale = True

    def update(self, x_m: float, y_m: float) -> None:
        if self._stale:
            self._stale = False
            self._holder.node().remove_all_children()
            Sketch().line(self._points, _TRAIL, 2.0).attach(self._holder)
        last_x_m, last_y_m = self._points[-1] if self._points else (x_m, y_m)
        move(self._tail, last_x_m, last_y_m)
        aim(self._tail, x_m - last_x_m, y_m - last_y_m)


class AircraftSymbol:
    """The aircraft's own outline and rotors. It is true to scale when the map is close enough."""

    def __init__(self, land: Node, flyer: Flyer) -> None:
        outline, reach_m = outline_picture(flyer)
        self.node = group(land)
        self._heading_line = Sketch().line([(0, 0), (0, 1)], BLACK, 1.2).attach(self.node)
        self._velocity = Sketch(halo=True).line([(0, 0), (0, 1)], MOTION, 2.4).attach(self.node)
        self._tip = Sketch(halo=True).circle((0, 0), 4, MOTION).attach(self.node)
        self._body = group(self.node)
        card = CardMaker("outline")
        card.set_frame(-reach_m, reach_m, -reach_m, reach_m)
        under = group(self._body)
        picture = self._body.attach_new_node(card.generate())
        picture.set_texture(outline)
        picture.set_shader(glyph_shader(halo=True))
        self._rotors: list[tuple[Node, float, float]] = []
        mounts = rotor_mounts(flyer.aircraft)
        self._radius_m = mounts[0].rotor.radius_m
        for mount, phase_rad in zip(mounts, phases_rad(*mounts), strict=True):
            # The rotors are drawn under the airframe, so that its outline stays clear.
            radius_m, hub = mount.rotor.radius_m, group(under, mount.hub_m.x, mount.hub_m.y)
            if not mount.lifts:
                Sketch(halo=True).line([(0, -radius_m), (0, radius_m)], WHITE, 1.2).attach(hub)
                continue
            disc = Sketch().circle((0, 0), radius_m, faded(BLUE, 0.6)).circle((0, 0), radius_m, BLACK, 1.2)
            for blade in range(mount.rotor.blades):
                disc.line(
                    [(0, 0), polar(360.0 * blade / mount.rotor.blades, radius_m)], faded(WHITE, 0.55), 1.6
                )
            self._rotors.append((disc.attach(hub), mount.spin, phase_rad))

    def update(
        self, pose: Pose, now: Readout, unit_m: float, least_radius: float, opacity: float = 1.0
    ) -> None:
        move(self.node, pose.position_m.x, pose.position_m.y)
        heading_deg = math.degrees(pose.heading_rad)
        self._body.set_r(heading_deg)
        self._body.set_scale(max(1.0, least_radius * unit_m / self._radius_m))
        self._body.set_color_scale(faded(WHITE if now.alive else WARNING, opacity))
        for disc, spin, phase_rad in self._rotors:
            # At their true speed the blades would only flicker.
            disc.set_r(90.0 - spin * math.degrees(phase_rad + 0.2 * pose.rotor_angle_rad) % 360.0)
        self._heading_line.set_r(heading_deg)
        stretch(self._heading_line, 1.0, 170.0 * unit_m)
        ahead_m = (now.east_mps * VELOCITY_AHEAD_S, now.north_mps * VELOCITY_AHEAD_S)
        aim(self._velocity, *ahead_m)
        move(self._tip, *ahead_m)
        self._tip.set_scale(unit_m)


class WingmanSymbol:
    """An arrowhead, which can still be read when the formation is only a few pixels wide."""

    def __init__(self, parent: Node) -> None:
        self._node = (
            Sketch().polygon(_ARROWHEAD, FRIEND).line([*_ARROWHEAD, _ARROWHEAD[0]], BLACK, 1.3).attach(parent)
        )

    def update(self, pose: Pose, is_alive: int, chart: Chart) -> None:
        reveal(self._node, is_alive)
        self._node.set_scale(max(chart.symbol_scale, 0.75))
        move(self._node, *chart.place(pose.position_m.x, pose.position_m.y))
        self._node.set_r(math.degrees(pose.heading_rad))


def outline_picture(flyer: Flyer) -> tuple[Texture, float]:
    """The airframe from above, white with dark glass and edges, and the metres from middle to side."""
    size_px = 512
    airframe_m, glass_m = silhouette(flyer.aircraft, flyer.shape)
    reach_m = 1.15 * float(np.abs(airframe_m).max())
    shape, glass = (Image.new("L", (size_px, size_px)) for _ in range(2))
    for picture, triangles_m, level in ((shape, airframe_m, 255), (glass, glass_m, 190)):
        pen = ImageDraw.Draw(picture)
        for corners in ((triangles_m / reach_m + 1.0) * 0.5 * size_px).reshape(-1, 6).tolist():
            pen.polygon(corners, fill=level)
    body = shape.filter(ImageFilter.GaussianBlur(3)).point(lambda level: min(255, 5 * level))
    edge = shape.filter(ImageFilter.GaussianBlur(10)).point(lambda level: min(230, 12 * level))
    shade = ImageChops.subtract(body, glass.filter(ImageFilter.GaussianBlur(1)))
    texture = Texture("outline")
    texture.setup_2d_texture(size_px, size_px, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(
        Image.merge("RGBA", (shade, shade, shade, Image.composite(body, edge, body))).tobytes()
    )
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture, reach_m


def aim(line: Node, x: float, y: float) -> None:
    """Make a line of unit length, drawn straight up, reach to a point."""
    line.set_r(math.degrees(math.atan2(x, y)))
    stretch(line, 1.0, math.hypot(x, y))
