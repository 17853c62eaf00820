"""The units that the pilot reads, and figures written in them, for the HUD and the debrief alike."""

import math
import re
from typing import NamedTuple

from rotorwash.base.units import FOOT, FOOT_PER_MINUTE, KNOT, NAUTICAL_MILE, POUND


class Unit(NamedTuple):
    name: str
    si: float
    decimals: int = 0
    step: int = 1
    """A figure is rounded to this, so that its last digit does not flicker."""

    def figure(self, value_si: float) -> str:
        rounded = round(value_si / self.si / self.step, self.decimals) * self.step + 0.0
        return f"{rounded:,.{self.decimals}f}".replace("-", "−")

    def text(self, value_si: float) -> str:
        return f"{self.figure(value_si)} {self.name}"


class Units(NamedTuple):
    speed: Unit
    height: Unit
    climb: Unit
    far: Unit
    mass: Unit

    def distance_unit(self, distance_m: float) -> Unit:
        return self.far if distance_m >= 0.5 * self.far.si else self.height

    def distance(self, distance_m: float) -> str:
        return self.distance_unit(distance_m).text(distance_m)

    def reworded(self, advice: str) -> str:
        """Advice that was written in round knots and feet, in round figures of these units."""

        def convert(found: re.Match[str]) -> str:
            unit, si = (self.speed, KNOT) if found[2] == "kt" else (self.height, FOOT)
            return unit._replace(step=5).text(int(found[1]) * si)

        return re.sub(r"(\d+) (kt|ft)\b", convert, advice)


AVIATION = Units(
    Unit("kt", KNOT),
    Unit("ft", FOOT),
    Unit("ft/min", FOOT_PER_MINUTE, step=10),
    Unit("nm", NAUTICAL_MILE, decimals=1),
    Unit("lb", POUND, step=10),
)
METRIC = Units(
    Unit("km/h", 1.0 / 3.6),
    Unit("m", 1.0),
    Unit("m/s", 1.0, decimals=1),
    Unit("km", 1000.0, decimals=1),
    Unit("kg", 1.0, step=5),
)


def compass(direction_rad: float) -> str:
    return f"{round(math.degrees(direction_rad)) % 360:03d}°"


def clock(seconds: float) -> str:
    """As 6:05, or 1:06:05."""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes}:{second:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{second:02}"
