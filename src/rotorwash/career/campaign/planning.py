"""Turns the day's orders into missions that can be flown, on the theatre as the campaign has left it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.campaign import tasks
from rotorwash.career.campaign.front import along_and_across, beyond_m
from rotorwash.career.campaign.orders import SCOUT, STRIKE, Order, dice_for, orders_for
from rotorwash.career.campaign.standing import living, muster
from rotorwash.career.campaign.state import RESCUE, Campaign
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.rasters import Numbers
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.generate import words
from rotorwash.generate.approach import NEAREST_BASE_M, pick_base
from rotorwash.generate.dice import Dice
from rotorwash.generate.draft import USUAL_REACH_M, Draft, Task, reach_m
from rotorwash.generate.kinds import KINDS
from rotorwash.generate.land import Land, UnsuitableError
from rotorwash.generate.levels import LEVELS
from rotorwash.generate.sortie import finished, land_round, overview_of
from rotorwash.protocol.realism import PRESETS

OFFERED = 3

_OWN_KINDS = {STRIKE: tasks.strike, SCOUT: tasks.scout, RESCUE: tasks.rescue}
_ON_OUR_SIDE = ("defend", "escort", "deliver", "hoist")
_ATTEMPTS, _STREAMS_EACH = 6, 24
_FARTHEST_FROM_HOME_M = 1.22 * USUAL_REACH_M
_SAFE_M = 400.0
_FEWEST_CELLS = 20


class Offer(NamedTuple):
    order: Order
    key: str
    scenario: Scenario
    seed: int

    def assignment(self, realism: int = PRESETS["standard"]) -> Assignment:
        return Assignment(self.scenario, self.seed, realism, Purpose("campaign", self.key))


def offers_for(campaign: Campaign) -> Iterator[Offer]:
    """The most pressing comes first. Each takes about a second, and is made only when it is asked for."""
    planner, count = _Planner(campaign), 0
    for place, order in enumerate(orders_for(campaign)):
        if scenario := planner.plan(order, place):
            yield Offer(order, order.key(campaign), scenario, campaign.number)
            # Every crew is offered its rescue, and there is always something else to choose.
            if (count := count + 1) >= OFFERED and order.kind != RESCUE:
                return


class _Planner:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._catalogue = campaign, load_catalogue()
        self._theatre = load_theatre(campaign.theatre)
        # Every sortie holds all the sites, so each attempt would be written in full only to fail its check.
        if not all(self._theatre.contains(*each.point) for each in campaign.sites):
            cause = "this campaign has a site that is off the map; has the theatre been made smaller?"
            raise InputError(campaign.theatre, "", cause)

    def plan(self, order: Order, place: int) -> Scenario | None:
        campaign = self._campaign
        # A site or a crew is worth more tries than a task that could as well be another.
        for attempt in range(_ATTEMPTS * (1 + 2 * (order.kind in _OWN_KINDS))):
            dice = dice_for(campaign, 1 + _STREAMS_EACH * place + attempt)
            with suppress(UnsuitableError):
                draft = self._draft(dice, self._place(order, dice), attempt, order.kind == RESCUE)
                comment = f"Sortie {campaign.number} of a campaign."
                path = Path(f"campaign-{campaign.number}-{order.kind}.toml")
                return finished(draft, self._task(draft, order), self._theatre, comment, path)
        return None

    @cached_property
    def _overview(self) -> Land:
        return overview_of(self._theatre, self._catalogue)

    @cached_property
    def _threats(self) -> list[tuple[Point, float]]:
        troops = living(self._campaign, self._catalogue, self._overview.scenery)
        return [(each.point, reach_m(self._catalogue, each.type)) for each in troops]

    def _task(self, draft: Draft, order: Order) -> Task:
        if order.kind in _OWN_KINDS:
            return _OWN_KINDS[order.kind](draft, self._campaign, order.subject)
        muster(draft, self._campaign, {})
        return KINDS[order.kind](draft)

    def _place(self, order: Order, dice: Dice) -> Point:
        campaign, land = self._campaign, self._overview
        if order.kind in _OWN_KINDS:
            return (campaign.downed if order.kind == RESCUE else campaign.sites)[order.subject].point
        # Along the front, where the enemy's standing forces have the least hold on it.
        over = beyond_m(campaign, land.x_m, land.y_m) / campaign.reach_m
        over += 0.08 if order.kind in _ON_OUR_SIDE else -0.08
        across = along_and_across(campaign, land.x_m, land.y_m)[1] / campaign.reach_m
        sector = land.firm & (np.abs(across) < 1.2) & (land.range_m(campaign.home.point) > NEAREST_BASE_M)
        room_m = self._room_m(land)
        for depth, least_m in ((0.12, 1200.0), (0.2, 600.0), (0.3, 0.0), (0.5, -800.0), (2.0, -3000.0)):
            where = sector & (np.abs(over) < depth) & (room_m > least_m)
            for cells in (where & land.ring(campaign.home.point, 0.0, _FARTHEST_FROM_HOME_M), where):
                if cells.sum() > _FEWEST_CELLS and (site := land.open_site(dice, cells)):
                    return site
        raise UnsuitableError("there is no firm ground along the front")

    def _draft(self, dice: Dice, site: Point, attempt: int, is_rescue: bool) -> Draft:
        """From home if that is near enough, and otherwise from a forward point on our side of the front."""
        campaign, land = self._campaign, land_round(self._overview.scenery, site)
        home = campaign.home.point
        # A crew may have come down anywhere, even where no other base would have room.
        nearest_m = 0.0 if is_rescue else min(0.6 * USUAL_REACH_M, 0.9 * campaign.reach_m)
        if attempt % 3 == 2 or not nearest_m <= distance_m(home, site) <= _FARTHEST_FROM_HOME_M:
            safe = self._room_m(land) > _SAFE_M
            ours = beyond_m(campaign, land.x_m, land.y_m) < (-0.1 * campaign.reach_m, np.inf)[attempt > 8]
            home = pick_base(land, dice, site, safe & ours)
        draft = Draft(dice, land, LEVELS[campaign.difficulty], self._catalogue, site, home)
        forward = f"{dice.pick(words.PLACES)} Forward"
        draft.base_name = campaign.home.name if home == campaign.home.point else forward
        return draft

    def _room_m(self, land: Land) -> Numbers:
        """How far each cell is beyond the range of all that stands."""
        room_m = np.full(land.x_m.shape, np.inf)
        for point, range_m in self._threats:
            room_m = np.minimum(room_m, land.range_m(point) - max(range_m, 1000.0))
        return room_m
