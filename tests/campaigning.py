"""Campaigns on a small theatre, where sorties are quick to plan and to fly."""

from functools import cache

from msgspec.structs import replace
from terrains import make_terrain

from rotorwash.career.campaign.founding import begin_campaign
from rotorwash.career.campaign.planning import offers_for
from rotorwash.career.campaign.state import Flown
from rotorwash.records.unattended import fly_by_autopilot

_folders = []


def small_campaign(tmp_path_factory):
    if not _folders:
        _folders.append(make_terrain(tmp_path_factory.mktemp("campaign"), "small"))
    return _begun(str(_folders[0]))


@cache
def _begun(theatre):
    return begin_campaign(theatre, "easy", 1)


def offer_of(campaign, kind):
    return next(each for each in offers_for(campaign) if each.order.kind == kind)


def flown(assignment, seconds=None):
    return fly_by_autopilot(assignment.scenario, assignment.seed, assignment.realism, seconds).recording()


def after_gains(campaign, *gains):
    """As if sorties had been flown at its first site."""
    log = (
        Flown(*campaign.sites[0].point, "intercept", "Snare", "won" if g > 0 else "lost", g, 0) for g in gains
    )
    return replace(campaign, log=(*campaign.log, *log))
