"""Which instruments a pilot has, where each is, and what it reads."""

import math

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.readings import METRIC, Units, compass
from rotorwash.view.advice.flying import indicated_mps
from rotorwash.view.drawing.palette import CAUTION, INK, MOTION, MUTED, SETTING, WARNING
from rotorwash.view.gauges.atlas import Decal
from rotorwash.view.gauges.board import Board
from rotorwash.view.gauges.dials import BEZEL, FACE, Compass, Dial, Horizon

WIDTH, HEIGHT = 508, 160

_LAMPS = (
    ("ROTOR", Caution.LOW_ROTOR_SPEED | Caution.HIGH_ROTOR_SPEED | Caution.BLADE_STALL, WARNING),
    ("ENGINE", Caution.ENGINE_OUT | Caution.NO_POWER, WARNING),
    ("TAIL", Caution.TAIL_ROTOR_LOST, WARNING),
    ("PULL UP", Caution.TERRAIN | Caution.AVOIDING, WARNING),
    ("TORQUE", Caution.OVER_TORQUE, CAUTION),
    ("FUEL", Caution.LOW_FUEL, CAUTION),
)
_LAMP = (52, 17)
_UNLIT = (0.36, 0.38, 0.4, 1.0)
_FUEL_BAR = 98


class Cluster:
    """Power is on the left, and what the lever changes is on the right."""

    def __init__(self, aircraft: AircraftSpec, units: Units) -> None:
        self.units, self._fuel_capacity_kg = units, aircraft.mass.fuel_kg
        self.board = board = Board()
        self._lit: int | None = None
        face = Decal(WIDTH, HEIGHT)
        self._paint_dials(face, aircraft)
        for x, title, unit in ((-118, "FUEL", units.mass), (118, "ALT", units.height)):
            face.box((x, -44), 104, 24, BEZEL, 4).box((x, -44), 102, 22, FACE, 3)
            face.text((x - 36, -43), 10, title, MUTED).text((x + 41, -43), 10, unit.name, MUTED)
        lamps = [((index - 2.5) * (_LAMP[0] + 5), -69.0) for index in range(len(_LAMPS))]
        for centre, (name, *_) in zip(lamps, _LAMPS, strict=True):
            face.box(centre, *_LAMP, FACE, 3).text(centre, 11, name, _UNLIT)

        board.add(face, (0.0, 0.0))
        self.speed.fit(board, 3)
        self.radar.fit(board, 4, SETTING)
        self.climb.fit(board, 5, CAUTION)
        self.torque.fit(board, 3, CAUTION)
        self.rotor.fit(board, 3)
        self.compass, self.horizon = Compass(board, (213, -40), 38.0), Horizon(board, (0, 12), 63.0)
        self.fuel, self.altitude = board.figure((-113, -43), 17, 5), board.figure((122, -43), 17, 5)
        # A bar that is scrolled out of its window, so it lies on its side.
        bar = Decal(4, 3 * _FUEL_BAR).box((0, 0), 2, _FUEL_BAR, MOTION)
        self._fuel_bar = board.add(bar, (-118, -53), window=(4, _FUEL_BAR))
        self._lamps = [
            (
                board.add(Decal(*_LAMP).box((0, 0), *_LAMP, colour, 3).text((0, 0), 11, name, INK), at),
                int(flags),
            )
            for at, (name, flags, colour) in zip(lamps, _LAMPS, strict=True)
        ]

    def _paint_dials(self, face: Decal, aircraft: AircraftSpec) -> None:
        speed, height, climb, *_ = self.units
        is_metric, limit = self.units == METRIC, aircraft.never_exceed_mps / speed.si
        step = 10 * math.ceil(limit / 55)
        speeds, too_fast = range(0, 7 * step, step), [(limit, 6 * step, WARNING)]
        self.speed = Dial(face, (-118, 24), 53, "SPEED", speed.name, speeds, too_fast, (-115, 115))
        heights = (0, 5, 10, 25, 50, 100, 300) if is_metric else (0, 10, 25, 50, 100, 300, 900)
        self.radar = Dial(face, (118, 24), 53, "RADAR", height.name, heights, sweep_deg=(-115, 115))
        rates = [rate * (1 if is_metric else 200) for rate in (-10, -5, -2.5, 0, 2.5, 5, 10)]
        level = [(0.04 * rates[0], 0.04 * rates[-1], MOTION)]
        self.climb = Dial(face, (213, 39), 38, "CLIMB", climb.name, rates, level, (-195, 15))
        strain = [(0, 90, MOTION), (90, 100, CAUTION), (100, 120, WARNING)]
        self.torque = Dial(face, (-213, 39), 38, "TORQUE", "%", range(0, 121, 20), strain)
        governed = [(95, 105, MOTION)]
        self.rotor = Dial(face, (-213, -40), 38, "ROTOR", "%", (0, 60, 90, 100, 110, 120, 130), governed)

    def turn(self, now: Readout) -> None:
        """The compass and the horizon, which move fastest."""
        self.compass.show(now)
        self.horizon.show(now)

    def point(self, now: Readout) -> None:
        """The needles."""
        speed, height, climb, *_ = self.units
        self.speed.show(indicated_mps(now) / speed.si)
        held = now.hover_height_m / height.si if now.auto_hover and now.torque_available else None
        self.radar.show(now.agl_m / height.si, held)
        self.climb.show(
            now.climb_mps / climb.si, None if now.on_ground else now.clearing_climb_mps / climb.si
        )
        self.torque.show(100 * now.torque, 100 * now.torque_available)
        self.rotor.show(100 * now.rotor_speed)

    def write(self, now: Readout) -> None:
        """The figures and the lamps."""
        speed, height, climb, _, mass = self.units
        self.speed.figure.set(speed.figure(indicated_mps(now)))
        self.radar.figure.set(height.figure(max(0.0, now.agl_m)))
        self.climb.figure.set(climb.figure(now.climb_mps))
        self.torque.figure.set(str(round(100 * max(0.0, now.torque))))
        self.rotor.figure.set(str(round(100 * max(0.0, now.rotor_speed))))
        self.compass.figure.set(compass(now.heading_rad).removesuffix("°"))
        self.fuel.set(mass.figure(now.fuel_kg))
        self._fuel_bar.set(-90.0, scroll=_FUEL_BAR * max(0.0, 1.0 - now.fuel_kg / self._fuel_capacity_kg))
        self.altitude.set(height.figure(now.z_m))
        if now.cautions != self._lit:
            self._lit = now.cautions
            for lamp, flags in self._lamps:
                lamp.set(shown=bool(now.cautions & flags))
