"""Reads the enemy's survivors and the harm to buildings off the last frame of a sortie."""

from msgspec.structs import replace

from rotorwash.base.units import DEGREE
from rotorwash.career.campaign.founding import degrees, whole
from rotorwash.career.campaign.state import NO_SITE, Building, Campaign, Troop
from rotorwash.content.missions.cast import Side, Unit
from rotorwash.content.missions.places import distance_m
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Entity
from rotorwash.protocol.frame import Frame

_SAFE_M = 500.0
_LEAST_DAMAGE = 0.01


def troops_after(campaign: Campaign, scenario: Scenario, frame: Frame) -> tuple[Troop, ...]:
    """Whoever took the field stays where the sortie left them. A unit is known again by where it began."""
    cast, troops = scenario.cast, list(campaign.troops)
    standing = {(each.type, each.point): at for at, each in enumerate(troops) if each.is_alive}
    seen = set(frame.battle.contacts["entity"].tolist())
    for entity, unit in enumerate(cast.units, len(cast.flyers)):
        now = Entity._make(frame.battle.entities.item(entity))
        if not unit.vehicle or unit.side != Side.ENEMY or not now.present:
            continue
        at, place = standing.get((unit.type_id, whole((unit.x_m, unit.y_m)))), whole((now.x_m, now.y_m))
        is_known = entity in seen or unit.briefed or not now.alive
        troop = Troop(*place, unit.type_id, degrees(now.heading_rad), NO_SITE, is_known, bool(now.alive))
        if at is not None:
            troops[at] = replace(troop, site=troops[at].site)
        # The base's own guard drives off a straggler that could fire on it.
        elif not now.alive or distance_m(place, campaign.home.point) > _reach_m(unit) + _SAFE_M:
            troops.append(troop)
    return tuple(troops)


def buildings_after(campaign: Campaign, scenario: Scenario, frame: Frame) -> tuple[Building, ...]:
    """A village's house joins them once it is harmed, and from then on each mission places it."""
    buildings, scenery = {each.point: each for each in campaign.buildings}, scenario.scenery
    for structure, damage, collapsed in frame.scenery.structures.tolist():
        box = scenery.structures[structure]
        place = whole((float(box.x_m), float(box.y_m)))
        damage = 1.0 if collapsed else min(round(damage, 3), 0.999)
        if place in buildings:
            buildings[place] = replace(buildings[place], damage=damage)
        elif damage >= _LEAST_DAMAGE:
            kind, heading_deg = str(scenery.labels[box.label]["type"]), float(box.heading_rad) / DEGREE
            buildings[place] = Building(*place, kind, round(heading_deg % 360, 1), NO_SITE, damage)
    return tuple(buildings.values())


def _reach_m(unit: Unit) -> float:
    return max((each.weapon.effective_range_m for each in unit.weapons), default=0.0)
