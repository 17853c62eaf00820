"""Puts what stands on the theatre from earlier days into the draft of a sortie."""

from rotorwash.career.campaign.state import NO_SITE, Campaign, Troop
from rotorwash.content.checks.placement import why_not_stand
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.scenery import WATER, Scenery, cover_at
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.generate.draft import Draft
from rotorwash.generate.land import CLEARED_M
from rotorwash.generate.writing import at

_GLADE_M = 130.0


def living(campaign: Campaign, catalogue: Catalogue, scenery: Scenery) -> list[Troop]:
    """Less any whose type has left the catalogue, or that stopped on a causeway which is gone."""
    troops = (each for each in campaign.troops if each.is_alive and _is_a(catalogue, each.type, "vehicle"))
    return [each for each in troops if not why_not_stand(scenery, each.point)]


def muster(draft: Draft, campaign: Campaign, named: dict[Troop, str], site: int = NO_SITE) -> None:
    """`named` are those that an objective speaks of. Only the buildings of `site` are briefed as targets."""
    land, catalogue = draft.land, draft.catalogue
    for place in campaign.sites:
        draft.take(place.point)
        draft.clearings.append((place.point, CLEARED_M + 60.0))
    comment = "Those who were here before this sortie."
    for troop in living(campaign, catalogue, land.scenery):
        draft.add(
            "units",
            comment,
            name=named.get(troop),
            type=troop.type,
            **at(troop.point),
            heading_deg=round(troop.heading_deg),
            briefed=troop.is_known or troop in named or None,
        )
        comment = ""
        draft.take(troop.point)
        if not _is_in_the_open(draft, troop.point):
            draft.clearings.append((troop.point, _GLADE_M if troop.site != NO_SITE else CLEARED_M))
        if range_m := draft.reach_m(troop.type):
            draft.threats.append((troop.point, range_m))
    for each in campaign.buildings:
        if _is_a(catalogue, each.type, "structure") and cover_at(land.scenery.cover, *each.point) != WATER:
            is_theirs = each.site != NO_SITE and (each.site == site or campaign.sites[each.site].is_held)
            draft.add(
                "structures",
                type=each.type,
                side="enemy" if is_theirs else None,
                briefed=False if is_theirs and not campaign.sites[each.site].is_known else None,
                **at(each.point),
                heading_deg=each.heading_deg,
                damage=each.damage or None,
            )


def _is_in_the_open(draft: Draft, point: Point) -> bool:
    return any(distance_m(point, centre) < radius_m - 70.0 for centre, radius_m in draft.clearings)


def _is_a(catalogue: Catalogue, type_id: str, kind: str) -> bool:
    return type_id in catalogue.records and catalogue.records[type_id].kind == kind
