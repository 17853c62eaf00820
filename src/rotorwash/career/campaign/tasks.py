"""The kinds of sortie that only a campaign has: against a site as it now stands, and for a known crew."""

from collections.abc import Sequence

from rotorwash.career.campaign.crews import PARTY
from rotorwash.career.campaign.standing import living, muster
from rotorwash.career.campaign.state import NO_SITE, Campaign, Site, Troop
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.generate import words
from rotorwash.generate.draft import Burden, Draft, Task
from rotorwash.generate.kinds.lifts import GENTLE, HOVERING_M
from rotorwash.generate.kinds.sites import WORKS_RADIUS_M
from rotorwash.generate.land import UnsuitableError
from rotorwash.generate.writing import at

_ROUND_ABOUT_M = 1500.0
_COVERS_M = 500.0
"""Beyond its range, so that the way in to a hover is safe too."""
_WALKS_M = (150.0, 400.0, 900.0, 2000.0)
_SOUGHT_M = 400


def strike(draft: Draft, campaign: Campaign, index: int) -> Task:
    site, dice = campaign.sites[index], draft.dice
    targets = [each for each in _troops(draft, campaign) if each.site == index]
    works = [each for each in campaign.buildings if each.site == index]
    types = [*(each.type for each in works if each.damage < 1.0), *(each.type for each in targets)]
    if not (types := [each for each in types if each in draft.catalogue.records]):
        raise UnsuitableError("nothing is left of the site")
    named = _by_type(draft, targets)
    muster(draft, campaign, named, index)
    _zone(draft, site.name, site.point, WORKS_RADIUS_M)
    if works:
        needed = max(len(types) - 1, 1)
        draft.add(
            "objectives", kind="point_attack", title=f"Wreck the {site.what}", at=site.name, count=needed
        )
        orders = f"Put it out of use: destroy {words.number(needed)} of those."
    else:
        names = sorted(set(named.values()))
        draft.add("objectives", kind="destroy", title=f"Destroy the {site.what}", targets=names)
        orders = "Destroy every vehicle."
    is_harmed = any(each.damage for each in works) or any(
        each.site == index and not each.is_alive for each in campaign.troops
    )
    state = "We have hit it before. What is left is" if is_harmed else "It has"
    situation = f"{_about(draft, site)} {site.why}. {state} {draft.told(types)}."
    _warn(draft, campaign, site.name, targets)
    noun = dice.pick(("Torch", "Ember", "Thunder", "Furnace") if works else ("Hammer", "Scythe", "Talon"))
    return Task(noun, situation, orders, [site.point], types, site.point)


def scout(draft: Draft, campaign: Campaign, index: int) -> Task:
    site = campaign.sites[index]
    if not (there := [each for each in _troops(draft, campaign) if each.site == index]):
        raise UnsuitableError("nothing is left of the site")
    muster(draft, campaign, {})
    _zone(draft, site.name, site.point, _SOUGHT_M)
    count = min(len(there), 3)
    draft.add(
        "objectives", kind="reconnoitre", title=f"Find what is at {site.name}", at=site.name, count=count
    )
    _warn(draft, campaign, site.name, there)
    situation = (
        f"Prisoners speak of something at {site.name}, {words.whereabouts(draft.home, site.point)} of you, "
        "and the advance cannot pass it unseen."
    )
    orders = f"Look at it, and count at least {words.number(count)} of what is there. You need not fight."
    noun = draft.dice.pick(("Lantern", "Owl", "Glass", "Whisper"))
    return Task(noun, situation, orders, [site.point], [], site.point, stand_off_m=1400.0)


def rescue(draft: Draft, campaign: Campaign, index: int) -> Task:
    crew = campaign.downed[index]
    spot = _refuge(draft, crew.point)
    armed = [(each, draft.reach_m(each.type)) for each in _troops(draft, campaign)]
    guards = [each for each, far_m in armed if far_m and distance_m(each.point, spot) < far_m + _COVERS_M]
    named = _by_type(draft, guards)
    muster(draft, campaign, named)
    draft.take(spot)
    draft.clearings.append((spot, HOVERING_M))
    draft.friends.append(spot)
    place = "The crash site"
    _zone(draft, place, spot, 150)
    draft.add("people", "Those to fetch.", name=PARTY, type="aircrew", count=crew.count, at=place)
    draft.add("objectives", kind="rescue", title=f"Bring the crew of {crew.name} home"[:80], targets=PARTY)
    radio = "We are all aboard. We knew that you would come."
    draft.add("triggers", when={"aboard": PARTY}, then={"callsign": PARTY, "radio": radio})
    situation = (
        f"The crew of {crew.name} is hiding near the wreck, {words.whereabouts(draft.home, spot)} of you. "
        f"There {'are' if crew.count > 1 else 'is'} {words.number(crew.count)} to fetch."
    )
    orders = "Land by them or use the hoist, and bring them back."
    types = [each.type for each in guards]
    if guards:
        names = sorted(set(named.values()))
        draft.add("objectives", kind="destroy", title="Silence the guns", targets=names, primary=False)
        draft.intelligence.append(f"Within range of them, the enemy has {draft.told(types)}.")
        orders = f"Send your escort ahead to deal with the guns. {orders}"
    noun = draft.dice.pick(("Beacon", "Promise", "Samaritan", "Flare"))
    burden = Burden("hoist", draft.soldiers_kg(crew.count), crew.count)
    return Task(noun, situation, orders, [spot], types, spot, stand_off_m=3000.0, burden=burden)


def _refuge(draft: Draft, wreck: Point) -> Point:
    """The wreck itself, or else the nearest ground that can be hovered over."""
    land = draft.land
    gentle = land.firm & (land.slope < GENTLE)
    if gentle.flat[land.cell(wreck)] and land.range_m(wreck).min() < land.step_m:
        return wreck
    # Each attempt may try another spot, in case the hills leave no room at one.
    for walk_m in _WALKS_M:
        if cells := land.some(draft.dice, gentle & land.ring(wreck, 0.0, walk_m), 1):
            return land.point(cells[0])
    raise UnsuitableError("there is no ground near the crew that is gentle enough to hover over")


def _troops(draft: Draft, campaign: Campaign) -> list[Troop]:
    return living(campaign, draft.catalogue, draft.land.scenery)


def _by_type(draft: Draft, troops: Sequence[Troop]) -> dict[Troop, str]:
    return {each: draft.catalogue.record(each.type).name for each in troops}


def _zone(draft: Draft, name: str, point: Point, radius_m: int) -> None:
    draft.zones[name] = point
    draft.add("zones", name=name, **at(point), radius_m=radius_m)


def _about(draft: Draft, site: Site) -> str:
    return f"The enemy's {site.what} at {site.name}, {words.whereabouts(draft.home, site.point)} of you,"


def _warn(draft: Draft, campaign: Campaign, place: str, targets: Sequence[Troop]) -> None:
    """The flight is armed for all the air defence there, and told of what is known."""
    centre = draft.zones[place]
    near = [
        each
        for each in _troops(draft, campaign)
        if each.site == NO_SITE and distance_m(each.point, centre) < _ROUND_ABOUT_M and each not in targets
    ]
    draft.defenders += (each.type for each in near)
    told = [f"{draft.told([e.type])} {words.whereabouts(centre, e.point)}" for e in near if e.is_known]
    if told:
        draft.intelligence.append(f"Round {place}, we know of {words.listed(told)}.")
