"""A campaign: generated sorties on one theatre, where what is done in each stays done."""

from rotorwash.career.campaign.aftermath import Aftermath, after_sortie, stand_down
from rotorwash.career.campaign.crews import Fates

__all__ = ["Aftermath", "Fates", "after_sortie", "stand_down"]
