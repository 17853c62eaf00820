"""What there is to do next, in the order that headquarters would have it done."""

from collections.abc import Iterator
from typing import NamedTuple

from rotorwash.career.campaign.front import along_and_across
from rotorwash.career.campaign.state import RESCUE, Campaign
from rotorwash.generate.dice import Dice

STRIKE, SCOUT = "strike", "reconnoitre"
FINALE_FROM = 4
"""The ground that brings their headquarters within reach, for the last sortie."""

_ADVANCING = ("intercept", "drop-off", "rope-down", "escort", "deliver", "pick-up")
_RETREATING = ("defend", "intercept", "hoist", "pick-up")
_MOST_RESCUES = 4
_DICE_FROM = 1000
_STREAMS = 1000


class Order(NamedTuple):
    kind: str
    """`STRIKE`, `SCOUT`, `RESCUE`, or a kind of the generator's."""
    subject: int = 0
    """The site, or the crew."""

    def key(self, campaign: Campaign) -> str:
        """It names the campaign and the sortie's turn, so that no result can count twice."""
        return f"{_turn(campaign)}{self.kind}/{self.subject}"


def order_of(campaign: Campaign, key: str) -> Order | None:
    """None, unless it is for the sortie that this campaign is waiting for."""
    return next((each for each in orders_for(campaign) if each.key(campaign) == key), None)


def orders_for(campaign: Campaign) -> Iterator[Order]:
    """More than are offered, since the ground may not suit them all."""
    if campaign.ending:
        return
    if len([each for each in campaign.log if each.kind == RESCUE]) < _MOST_RESCUES:
        yield from (Order(RESCUE, each) for each in campaign.waiting)
    if campaign.left <= 0:
        return
    dice, flown = dice_for(campaign, 0), [each.kind for each in campaign.log]
    last = next((each for each in reversed(campaign.log) if each.kind != RESCUE), None)
    is_setback = bool(last and last.result != "won")
    likely = dice.shuffled(_RETREATING if is_setback else _ADVANCING)
    kinds = dict.fromkeys([*sorted(likely, key=flown.count), *_ADVANCING, *_RETREATING])
    others, attacks = [Order(each) for each in kinds], _attacks(campaign)
    if is_setback:
        # The enemy has the initiative, and only one choice is to hit back.
        yield from (*others[:2], *attacks[:1], *others[2:])
    elif last and last.kind == STRIKE and campaign.left > 1:
        yield from (others[0], *attacks, *others[1:])
    else:
        yield from (*attacks[:1], others[0], *attacks[1:], *others[1:])


def dice_for(campaign: Campaign, stream: int) -> Dice:
    return Dice(campaign.seed, _DICE_FROM + _STREAMS * campaign.number + stream)


def _attacks(campaign: Campaign) -> list[Order]:
    """On the two sites that are nearest. One that nobody has seen must first be scouted."""
    *outer, headquarters = range(len(sites := campaign.sites))
    held = sorted(outer, key=lambda each: along_and_across(campaign, *sites[each].point)[0])
    if campaign.left == 1 and campaign.ground >= FINALE_FROM:
        held.insert(0, headquarters)
    held = [each for each in held if sites[each].is_held][:2]
    return [Order(STRIKE if sites[each].is_known else SCOUT, each) for each in held]


def _turn(campaign: Campaign) -> str:
    return f"{campaign.seed}/{campaign.home.x_m:.0f},{campaign.home.y_m:.0f}/{campaign.number}/"
