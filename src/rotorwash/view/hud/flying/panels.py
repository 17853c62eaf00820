"""The corner panels: power, the next waypoint, and the wind."""

import math

from rotorwash.base.scalar import clamp
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.readings import Units, clock, compass
from rotorwash.view.drawing.canvas import Node, group, move, reveal, stretch
from rotorwash.view.drawing.palette import (
    CAUTION,
    FAINT,
    MUTED,
    PANEL,
    ROUTE,
    SETTING,
    WARNING,
    WHITE,
    Colour,
    flagged,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.lead import Lead

_OFF_SPEED = int(Caution.LOW_ROTOR_SPEED | Caution.HIGH_ROTOR_SPEED)


class _Gauge:
    """A title, a figure, and a bar under them."""

    def __init__(self, node: Node, face: Sketch, x: float, y: float, width: float, title: str) -> None:
        self._width = width
        face.box((x + 0.5 * width, y - 16), width, 5, FAINT)
        Label(node, (x, y), 12, title, MUTED, "left")
        self._figure = Label(node, (x + width, y), 18, align="right")
        self._bar = Sketch().box((0.5, 0), 1, 5, WHITE).attach(group(node, x, y - 16))

    def fill(self, share: float) -> None:
        stretch(self._bar, self._width * clamp(share, 0.0, 1.0), 1.0)

    def write(self, figure: str, colour: Colour) -> None:
        self._figure.set(flagged(figure, colour), colour)
        self._bar.set_color_scale(colour)


class Lever:
    """With a mark at hover power. It is placed as at the left of the power panel."""

    _TRAVEL = 104.0

    def __init__(self, node: Node) -> None:
        Sketch().box((-112, -10), 10, self._TRAVEL, FAINT).attach(node)
        Label(node, (-129, 59), 12, "LEVER", MUTED, "left")
        self._figure = Label(node, (-26, 59), 18, "", SETTING, "right")
        foot = group(node, -112, -10 - 0.5 * self._TRAVEL)
        self._bar = Sketch().box((0, 0.5), 10, 1, SETTING).attach(foot)
        self._hover = group(foot)
        Sketch().line([(-11, 0), (11, 0)], WHITE, 1.6).pointer((10, 0), 270, 10).attach(self._hover)
        Label(self._hover, (23, 0), 13, "hover", WHITE, "left")

    def move(self, now: Readout) -> None:
        stretch(self._bar, 1.0, self._TRAVEL * now.collective)

    def write(self, now: Readout) -> None:
        self._figure.set(f"{100 * now.collective:.1f}%")
        move(self._hover, 0.0, self._TRAVEL * clamp(now.hover_collective, 0.0, 1.0))


class PowerPanel:
    """The lever with a mark at hover power, torque with a mark at what there is, rotor speed and fuel."""

    _GAUGE_WIDTH = 132.0
    _FULL_SCALE = 1.2

    def __init__(self, node: Node, fuel_capacity_kg: float) -> None:
        self._fuel_capacity_kg = fuel_capacity_kg
        behind, face = group(node), Sketch().box((0, 0), 286, 162, PANEL, 8)
        self._torque, self._rotor, self._fuel = (
            _Gauge(node, face, -3, y, self._GAUGE_WIDTH, title)
            for y, title in ((59, "TORQUE"), (10, "ROTOR"), (-39, "FUEL"))
        )
        limit_x = -3 + self._GAUGE_WIDTH / self._FULL_SCALE
        for y in (43, -6):
            face.line([(limit_x, y - 6), (limit_x, y + 2)], MUTED, 1.5)
        face.attach(behind)
        self._available = Sketch().pointer((0, -3), 0, 9, CAUTION).attach(group(node, -3, 43))
        self._lever = Lever(node)

    def move(self, now: Readout, _units: Units) -> None:
        self._lever.move(now)
        self._torque.fill(now.torque / self._FULL_SCALE)
        self._rotor.fill(now.rotor_speed / self._FULL_SCALE)

    def write(self, now: Readout, units: Units) -> None:
        self._lever.write(now)
        move(
            self._available, self._GAUGE_WIDTH * clamp(now.torque_available / self._FULL_SCALE, 0.0, 1.0), 0.0
        )
        is_near_limit = now.torque > max(0.9 * min(now.torque_available, 1.0), 0.05)
        strain = WARNING if now.torque > 1.0 else CAUTION if is_near_limit else WHITE
        self._torque.write(f"{round(100 * now.torque)}%", strain)
        droop = WARNING if now.cautions & _OFF_SPEED else WHITE
        self._rotor.write(f"{round(100 * now.rotor_speed)}%", droop)
        reserve = CAUTION if now.cautions & Caution.LOW_FUEL.value else WHITE
        self._fuel.write(units.mass.text(now.fuel_kg), reserve)
        self._fuel.fill(now.fuel_kg / self._fuel_capacity_kg)


class WaypointPanel:
    def __init__(self, node: Node) -> None:
        Sketch().box((105, -38), 210, 76, PANEL, 8).attach(node)
        self._title = Label(node, (14, -15), 12, "", MUTED, "left")
        self._time = Label(node, (196, -15), 13, "", MUTED, "right")
        self._name = Label(node, (14, -36), 21, "", ROUTE, "left", width=182)
        self._objective = Label(node, (14, -36), 14, "", ROUTE, "left", width=190)
        self._bearing = Label(node, (14, -59), 18, align="left")
        self._range = Label(node, (196, -59), 18, align="right")

    def update(self, lead: Lead, units: Units) -> None:
        now = lead.now
        self._title.set(lead.heading)
        self._name.set("" if lead.objective_m else lead.name)
        self._objective.set(lead.name if lead.objective_m else "")
        self._bearing.set(compass(now.waypoint_bearing_rad))
        self._range.set(units.distance(now.waypoint_range_m))
        bearing_rad = now.waypoint_bearing_rad
        closing_mps = now.east_mps * math.sin(bearing_rad) + now.north_mps * math.cos(bearing_rad)
        self._time.set(f"in {clock(now.waypoint_range_m / closing_mps)}" if closing_mps > 5.0 else "")


class WindPanel:
    """The arrow shows the way that the air moves, with the nose up."""

    def __init__(self, node: Node) -> None:
        face = Sketch().box((-75, -38), 150, 76, PANEL, 8).circle((-38, -38), 25, FAINT, outline=1.2)
        face.pointer((-38, -7), 0, 7, MUTED).attach(node)
        arrow = Sketch().line([(0, -17), (0, 10)], WHITE, 2.4).pointer((0, 18), 0, 12)
        self._arrow = arrow.attach(group(node, -38, -38))
        Label(node, (-136, -15), 12, "WIND", MUTED, "left")
        self._speed = Label(node, (-136, -36), 18, align="left")
        self._source = Label(node, (-136, -59), 14, "", MUTED, "left")

    def update(self, now: Readout, units: Units) -> None:
        speed_mps = math.hypot(now.wind_east_mps, now.wind_north_mps)
        towards_rad = math.atan2(now.wind_east_mps, now.wind_north_mps)
        blowing = speed_mps > 0.25
        reveal(self._arrow, blowing)
        self._arrow.set_r(math.degrees(towards_rad - now.heading_rad))
        self._speed.set(units.speed.text(speed_mps) if blowing else "calm")
        self._source.set(f"from {compass(towards_rad + math.pi)}" if blowing else "")
