"""A whole campaign, with the AI in the player's seat and no window."""

from collections.abc import Iterator
from typing import NamedTuple

from rotorwash.career.campaign.aftermath import Aftermath, after_sortie, stand_down
from rotorwash.career.campaign.planning import Offer, offers_for
from rotorwash.career.campaign.state import Campaign
from rotorwash.protocol.realism import PRESETS
from rotorwash.records.recording import Recording
from rotorwash.records.unattended import fly_by_autopilot


class Day(NamedTuple):
    """With no offer, the flight stood down."""

    offer: Offer | None
    recording: Recording | None
    aftermath: Aftermath


def play_campaign(campaign: Campaign, seconds: float | None = None) -> Iterator[Day]:
    """It takes the most pressing offer each time. A sortie is broken off after `seconds`."""
    while not campaign.ending:
        if offer := next(offers_for(campaign), None):
            recording = fly_by_autopilot(offer.scenario, offer.seed, PRESETS["standard"], seconds).recording()
            aftermath = after_sortie(campaign, offer.key, recording)
            assert aftermath
            yield Day(offer, recording, aftermath)
        else:
            yield Day(None, None, aftermath := stand_down(campaign))
        campaign = aftermath.campaign
