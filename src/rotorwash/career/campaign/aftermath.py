"""What a sortie leaves behind it: ground won or lost, wrecks and ruins, and crews on the ground."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.career.campaign.crews import Fates, fates_after, given_up
from rotorwash.career.campaign.front import advance_m
from rotorwash.career.campaign.orders import STRIKE, Order, order_of
from rotorwash.career.campaign.remains import buildings_after, troops_after
from rotorwash.career.campaign.state import RESCUE, Campaign, Flown, Result, Site
from rotorwash.career.deeds import lost_aircraft
from rotorwash.protocol.events import Outcome
from rotorwash.records.playback import last_frame
from rotorwash.records.recording import Recording

GAINS: dict[Result, int] = {"won": 1, "lost": -2, "broken off": -1, "not flown": -1}
SITE_GAIN, HEADQUARTERS_GAIN = 1, 2

_RESULTS: dict[Outcome, Result] = {"success": "won", "failure": "lost", "unfinished": "broken off"}
_ENDINGS = {"victory": "is won", "stalemate": "has ended in stalemate", "defeat": "is lost"}


class Aftermath(NamedTuple):
    campaign: Campaign
    fates: Fates
    news: tuple[str, ...]


def after_sortie(
    campaign: Campaign, key: str, recording: Recording, crew: Sequence[str] = ()
) -> Aftermath | None:
    """`crew` has the ids of the flight's pilots. None means that this sortie is settled, or is another's."""
    if not (order := order_of(campaign, key)):
        return None
    frame, scenario, result = last_frame(recording), recording.scenario, _RESULTS[recording.outcome]
    downed, fates, news = fates_after(campaign, order, recording, frame, crew)
    after = replace(
        campaign,
        troops=troops_after(campaign, scenario, frame),
        buildings=buildings_after(campaign, scenario, frame),
        downed=downed,
    )
    after = replace(after, sites=tuple(_site_after(after, index) for index in range(len(after.sites))))
    # A rescue wins no ground, and one that fails costs only the effort.
    gain = -(result != "won") if order.kind == RESCUE else GAINS[result]
    for index, (was, now) in enumerate(zip(campaign.sites, after.sites, strict=True)):
        if was.is_held and not now.is_held:
            gain += worth_of(campaign, index)
            news.append(f"The {now.what} at {now.name} is broken.")
        elif now.is_known and not was.is_known:
            news.append(f"We have found their {now.what} at {now.name}.")
    place = next((each.place_m for each in scenario.objectives if each.place_m), campaign.home.point)
    lost = len(lost_aircraft(recording, frame) & set(scenario.cast.flight))
    flown = Flown(*place, order.kind, scenario.mission.spec.title, result, min(gain, 10), lost)
    return _logged(campaign, after, flown, fates, news)


def stand_down(campaign: Campaign) -> Aftermath:
    """No sortie is flown. With only a rescue left to fly, it gives up the search and costs no ground."""
    kind, gain = ("none", GAINS["not flown"]) if campaign.left > 0 else (RESCUE, 0)
    flown = Flown(*campaign.home.point, kind, "Stood down", "not flown", gain, 0)
    return _logged(campaign, campaign, flown, Fates(), [])


def worth_of(campaign: Campaign, site: int) -> int:
    return HEADQUARTERS_GAIN if site == len(campaign.sites) - 1 else SITE_GAIN


def stake_of(campaign: Campaign, order: Order) -> int:
    """The ground that winning it gains."""
    bonus = worth_of(campaign, order.subject) if order.kind == STRIKE else 0
    return 0 if order.kind == RESCUE else GAINS["won"] + bonus


def _site_after(campaign: Campaign, index: int) -> Site:
    site = campaign.sites[index]
    troops = [each for each in campaign.troops if each.site == index]
    works = [each.damage < 1.0 for each in campaign.buildings if each.site == index]
    # As in the orders for it, one thing may be left of a site with buildings.
    is_broken = sum(each.is_alive for each in troops) + sum(works) <= bool(works)
    return replace(
        site,
        is_known=site.is_known or is_broken or any(each.is_known for each in troops),
        fell_on=site.fell_on or campaign.number * is_broken,
    )


def _logged(before: Campaign, after: Campaign, flown: Flown, fates: Fates, news: list[str]) -> Aftermath:
    after = replace(after, log=(*after.log, flown))
    is_called_off = flown.result == "not flown" and after.left <= 0
    downed, lost, grief = given_up(after, is_called_off or after.ending == "defeat")
    after = replace(after, downed=downed)
    moved_m = round(advance_m(after) - advance_m(before), -1)
    way = f"has gone forward {moved_m:,.0f} m" if moved_m > 0 else f"has fallen back {-moved_m:,.0f} m"
    news = [f"The front {way if moved_m else 'has not moved'}.", *news, *grief]
    if after.ending:
        news.append(f"Operation {after.title} {_ENDINGS[after.ending]}.")
    stranded = tuple(each for each in fates.stranded if each not in lost)
    return Aftermath(after, fates._replace(stranded=stranded, lost=lost), tuple(news))
