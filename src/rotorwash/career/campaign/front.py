"""Where the front runs. It follows from the results, so it is not stored."""

from typing import TypeVar

import numpy as np

from rotorwash.base.trig import cos, sin
from rotorwash.base.units import DEGREE
from rotorwash.career.campaign.state import Campaign
from rotorwash.content.missions.places import Point, offset
from rotorwash.content.scenery.rasters import Numbers
from rotorwash.generate.dice import Dice

Length = TypeVar("Length", float, Numbers)

# Each is a share of the campaign's reach.
_START, _STEP, _BULGE, _BULGE_WIDTH = 0.78, 0.07, 0.05, 0.45
_RAGGED, _SHORT_OF_A_SITE, _NEAREST_HOME = 0.07, 0.16, 0.12
_SALIENT = 2.2
_BENDS = range(-8, 9)


def along_and_across(campaign: Campaign, x_m: Length, y_m: Length) -> tuple[Length, Length]:
    """From home: toward the enemy, and to the right of that."""
    east, north = sin(campaign.axis_deg * DEGREE), cos(campaign.axis_deg * DEGREE)
    east_m, north_m = x_m - campaign.home.x_m, y_m - campaign.home.y_m
    return east_m * east + north_m * north, east_m * north - north_m * east


def front_m(campaign: Campaign, across_m: Numbers, sorties: int | None = None) -> Numbers:
    """How far along it is, now or after so many sorties. A result tells most where it was won or lost."""
    log, reach_m, dice = campaign.log[:sorties], campaign.reach_m, Dice(campaign.seed, 0)
    across = across_m / reach_m
    depth: Numbers = np.full(across.shape, _START + _STEP * sum(each.gain for each in log))
    for bend in _BENDS:
        depth += dice.between(-_RAGGED, _RAGGED) * _hump(across - 0.33 * bend, 0.3)
    for each in log:
        where = along_and_across(campaign, *each.point)[1] / reach_m
        depth += _BULGE * each.gain * _hump(across - where, _BULGE_WIDTH)
    for site in campaign.sites:
        if not 0 < site.fell_on <= len(log):
            ahead, right = (each / reach_m for each in along_and_across(campaign, *site.point))
            aside = across - right
            depth = np.minimum(depth, ahead - _SHORT_OF_A_SITE + _SALIENT * aside * aside)
    depth = np.maximum(depth, _NEAREST_HOME)
    return depth * reach_m


def beyond_m(campaign: Campaign, x_m: Numbers, y_m: Numbers, sorties: int | None = None) -> Numbers:
    """Above 0 on the enemy's side."""
    along_m, across_m = along_and_across(campaign, x_m, y_m)
    return along_m - front_m(campaign, across_m, sorties)


def front_line(campaign: Campaign, half_length_m: float, sorties: int | None = None) -> list[Point]:
    across_m = np.linspace(-half_length_m, half_length_m, 401)
    pairs = zip(front_m(campaign, across_m, sorties).tolist(), across_m.tolist(), strict=True)
    return [offset(campaign.home.point, campaign.axis_deg * DEGREE, *each) for each in pairs]


def advance_m(campaign: Campaign) -> float:
    """Since the start, on average over the sector."""
    across_m = np.linspace(-campaign.reach_m, campaign.reach_m, 41)
    return float((front_m(campaign, across_m) - front_m(campaign, across_m, 0)).mean())


def _hump(aside: Numbers, width: float) -> Numbers:
    spread = 1.0 + aside * aside / (width * width)
    return 1.0 / (spread * spread)
