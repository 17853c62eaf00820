"""The hour and the weather."""

from typing import NamedTuple

from rotorwash.base.units import DEGREE
from rotorwash.generate import words
from rotorwash.generate.dice import Dice
from rotorwash.generate.levels import Level

_HIGH_M = 1800.0


class Day(NamedTuple):
    time: str
    wind_from_deg: int
    wind_kt: int
    gust_kt: int
    warmer_c: int
    visibility_km: int

    def __str__(self) -> str:
        wind = f"The wind is {self.wind_kt} kt from the {words.compass(self.wind_from_deg * DEGREE)}"
        wind = "The air is almost still" if self.wind_kt < 3 else wind + ", and gusty" * (self.gust_kt >= 5)
        haze = f" Haze closes the view at {self.visibility_km} km." * (self.visibility_km < 15)
        return f"{wind}.{haze}" + " It is a hot day, so watch your power." * (self.warmer_c >= 12)


def pick_day(dice: Dice, level: Level, altitude_m: float) -> Day:
    """Always by daylight, since few of the aircraft can fight without it. High ground is never hot."""
    wind_kt = dice.whole(0, level.greatest_wind_kt)
    return Day(
        f"{dice.whole(7, 16):02}:{5 * dice.whole(0, 11):02}",
        10 * dice.whole(0, 35),
        wind_kt,
        dice.whole(0, wind_kt * 2 // 5),
        dice.whole(-12, 16) if altitude_m < _HIGH_M else dice.whole(-15, 0),
        dice.pick((9, 14, 20, 30, 45, 45, 60)),
    )
