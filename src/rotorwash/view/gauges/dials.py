"""The round instruments. Each paints its face, and then fits its moving parts to a board."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from rotorwash.base.scalar import within
from rotorwash.protocol.frame import Readout
from rotorwash.view.advice.flying import holds_attitude
from rotorwash.view.drawing.palette import CAUTION, MUTED, ROUTE, SETTING, WHITE, Colour
from rotorwash.view.drawing.sketch import Point, polar
from rotorwash.view.gauges.atlas import Decal
from rotorwash.view.gauges.board import Board, Part

FACE: Colour = (0.035, 0.04, 0.05, 1.0)
BEZEL: Colour = (0.3, 0.32, 0.34, 1.0)

_SKY, _EARTH = (0.2, 0.5, 0.78, 1.0), (0.47, 0.3, 0.16, 1.0)
_LARGE = 45.0


def _case(face: Decal, centre: Point, radius: float) -> None:
    face.disc(centre, radius, BEZEL).disc(centre, radius - 2.0, FACE)


def _bug(board: Board, centre: Point, radius: float, colour: Colour) -> Part:
    return board.add(Decal(12, 12).polygon([(-5, 4), (5, 4), (0, -5)], colour), centre, radius - 3.0)


class Dial:
    """A needle and a figure. Its `marks` are evenly spaced, so a scale can open out where it matters."""

    def __init__(
        self,
        face: Decal,
        centre: Point,
        radius: float,
        title: str,
        unit: str,
        marks: Sequence[float],
        bands: Sequence[tuple[float, float, Colour]] = (),
        sweep_deg: Point = (-125.0, 125.0),
    ) -> None:
        self._centre, self._radius, self._marks, self._sweep_deg = centre, radius, marks, sweep_deg
        (x, y), is_large = centre, radius > _LARGE
        _case(face, centre, radius)
        for low, high, colour in bands:
            face.arc(centre, radius - 4.5, (self.angle_deg(low), self.angle_deg(high)), colour, 4.0)
        halves = [0.5 * (low + high) for low, high in pairwise(marks)]
        for values, length in ((marks, 8.0), (halves, 5.5)):
            for angle_deg in map(self.angle_deg, values):
                face.line([polar(angle_deg, radius - at, centre) for at in (2.5, length)], WHITE, 1.3)
        if is_large:
            for mark in marks:
                face.text(polar(self.angle_deg(mark), radius - 18.5, centre), 11.5, f"{mark:g}")
            face.text((x, y + 12), 10, title, MUTED).text((x, y - 13), 10, unit, MUTED)
        else:
            face.text((x, y + 14), 9.5, title, MUTED).text((x, y - 16), 10, unit, MUTED)

    def fit(self, board: Board, digits: int, bug: Colour | None = None) -> None:
        (x, y), radius = self._centre, self._radius
        if radius > _LARGE:
            needle = Decal(10, 56).polygon([(-2.4, -24), (2.4, -24), (1.6, 19), (0, 27), (-1.6, 19)])
            self.needle = board.add(needle.disc((0, -20), 4.5, BEZEL), self._centre, 20.0)
            self.figure = board.figure((x, y - 34), 21, digits)
        else:
            needle = Decal(10, 16).polygon([(-4, -7), (4, -7), (0, 7)])
            self.needle = board.add(needle, self._centre, radius - 9.0)
            self.figure = board.figure((x, y - 1), 18, digits)
        self._bug = _bug(board, self._centre, radius, bug) if bug else None

    def angle_deg(self, value: float) -> float:
        marks, (first_deg, last_deg) = self._marks, self._sweep_deg
        index = bisect(marks, value) - 1
        if not 0 <= index < len(marks) - 1:
            return first_deg if index < 0 else last_deg
        steps = index + (value - marks[index]) / (marks[index + 1] - marks[index])
        return first_deg + (last_deg - first_deg) * steps / (len(marks) - 1)

    def show(self, value: float, bug: float | None = None) -> None:
        self.needle.set(self.angle_deg(value))

        if self._bug:
            self._bug.set(self.angle_deg(bug or 0.0), shown=bug is not None)


class Compass:
    """A card that turns, with a mark at the waypoint's bearing."""

    def __init__(self, board: Board, centre: Point, radius: float) -> None:
        card = Decal(2 * round(radius), 2 * round(radius))
        _case(card, (0.0, 0.0), radius - 0.5)
        for degrees in range(0, 360, 15):
            card.line([polar(degrees, radius - at) for at in (2.5, 5.0 if degrees % 45 else 7.0)], WHITE, 1.2)
        for index, letter in enumerate("NESW"):
            card.text(polar(90.0 * index, radius - 14.0), 12, letter, MUTED if index else CAUTION, 90 * index)
        self._card = board.add(card, centre)
        self._bug = _bug(board, centre, radius, ROUTE)
        board.add(Decal(4, 12).line([(0, -5), (0, 5)], CAUTION, 2.0), centre, radius - 3.0)
        self.figure = board.figure(centre, 18, 3)

    def show(self, now: Readout) -> None:
        heading_deg = math.degrees(now.heading_rad)
        self._card.set(-heading_deg)
        self._bug.set(math.degrees(now.waypoint_bearing_rad) - heading_deg)


class Horizon:
    """The marks in the colour of settings show the pitch and the bank that the trim asks for."""

    _PER_DEGREE, _MOST_DEG = 2.2, 80

    def __init__(self, board: Board, centre: Point, radius: float) -> None:
        width = 2 * round(radius)
        height = width + round(2 * self._MOST_DEG * self._PER_DEGREE)
        ball = Decal(width, height).box((0, height / 4), width, height / 2, _SKY)
        ball.box((0, -height / 4), width, height / 2, _EARTH).line([(-radius, 0), (radius, 0)], WHITE, 1.6)
        for degrees in (each for each in range(-90, 91, 5) if each):
            half, y = 6 if degrees % 10 else 15, degrees * self._PER_DEGREE
            ball.line([(-half, y), (half, y)], WHITE, 1.0)
            for x in () if degrees % 10 else (-24, 24):
                ball.text((x, y), 10, str(abs(degrees)))
        self._ball = board.add(ball, centre, window=radius - 2.0)
        bugs = Decal(width, 2 * width)
        for side in (-1, 1):
            bugs.polygon([(39 * side, 0), (49 * side, 6), (49 * side, -6)], SETTING)
        self._trim = board.add(bugs, centre, window=(width, width))
        self._bank = board.add(Decal(12, 12).polygon([(-5, -4), (5, -4), (0, 5)]), centre, radius - 13.0)
        front = (
            Decal(width + 2, width + 2).disc((0, 0), radius, BEZEL).disc((0, 0), radius - 2.5, (0, 0, 0, 0))
        )
        for degrees in (-60, -45, -30, -20, -10, 0, 10, 20, 30, 45, 60):
            front.line(
                [polar(degrees, radius - at) for at in (2.5, 6.0 if degrees % 30 else 9.0)], WHITE, 1.4
            )
        for colour, pen in ((FACE, 4.6), (CAUTION, 2.8)):
            for side in (-1, 1):
                front.line([(37 * side, 0), (12 * side, 0), (12 * side, -5)], colour, pen)
            front.disc((0, 0), 0.7 * pen, colour)
        board.add(front, centre)

    def show(self, now: Readout) -> None:
        pitch_deg, roll_deg = math.degrees(now.pitch_rad), math.degrees(now.roll_rad)
        self._ball.set(-roll_deg, scroll=-within(pitch_deg, self._MOST_DEG) * self._PER_DEGREE)
        self._bank.set(-roll_deg)
        above_deg = math.degrees(now.hover_pitch_rad + now.trim_pitch_rad) - pitch_deg
        self._trim.set(
            math.degrees(now.hover_roll_rad + now.trim_roll_rad) - roll_deg,
            scroll=within(above_deg * self._PER_DEGREE, 30.0),
            shown=holds_attitude(now),
        )
