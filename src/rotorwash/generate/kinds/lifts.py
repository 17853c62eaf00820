"""Sorties that carry: people to fetch, troops to put in, and a load to deliver."""

from rotorwash.base.trig import PI, TURN
from rotorwash.content.missions.places import Point, offset
from rotorwash.content.techref.lifting import CargoSpec
from rotorwash.generate import words
from rotorwash.generate.draft import Burden, Draft, Task
from rotorwash.generate.land import Mask, UnsuitableError
from rotorwash.generate.writing import Value, at

HOVERING_M, _LANDING_M = 95.0, 220.0
_LEVEL, GENTLE = 0.07, 0.14
_SEARCH_M, _ASTRAY_M = 1000, 750.0
_CARGO_AHEAD_M = 170.0
# Each has its type, and why it is wanted.
_LOADS = (
    ("fuel-drums", "has fuel for one more day"),
    ("generator", "has lost the power for its radios"),
    ("light-gun", "has nothing that reaches the enemy's mortars"),
    ("supply-net", "is down to its last rations"),
)


def pick_up(draft: Draft) -> Task:
    dice, count = draft.dice, draft.dice.whole(4, 6 + draft.level.more)
    who, kind, plight = dice.pick(
        (
            ("Patrol", "soldier", "has been found out, and cannot walk home"),
            ("Observers", "soldier", "has seen what it was sent to see"),
            ("Villagers", "civilian", "has been hiding since the enemy came"),
        )
    )
    site, place = _landing_zone(draft)
    draft.add("people", "Those to fetch.", name=who, type=kind, count=count, at=place)
    draft.add("objectives", name="Fetch", kind="pick_up", title=f"Pick up the {who.lower()}", targets=who)
    draft.add("objectives", kind="rescue", title="Bring them home", targets=who, after="Fetch")
    _say(draft, {"aboard": who}, who, dice.pick(("That is all of us. Go, go!", "All aboard. Take us home.")))
    situation = f"A party of {words.number(count)} at {place}, {_from_home(draft, site)}, {plight}."
    orders = f"Land by the {who.lower()}, wait until all are aboard, and bring them back."
    noun = dice.pick(("Ferry", "Harvest", "Recall", "Homing"))
    return _opposed(
        draft, noun, situation, orders, site, place, Burden("pick_up", draft.soldiers_kg(count), count)
    )


def drop_off(draft: Draft) -> Task:
    dice, count = draft.dice, draft.dice.whole(8, 11)
    site, place = _landing_zone(draft)
    _troops(draft, "drop_off", f"Land the section at {place}", count, place)
    why = dice.pick(("to cut the enemy's road", "to hold it for tomorrow's advance", "to lay an ambush"))
    situation = f"A section of {count} is wanted at {place}, {_from_home(draft, site)}, {why}."
    orders = f"Land there, and stay down until they are out. At least {count - 2} must be fit to fight."
    noun = dice.pick(("Foothold", "Lodgement", "Seed", "Wedge"))
    burden = Burden("drop_off", draft.soldiers_kg(count), count)
    return _opposed(draft, noun, situation, orders, site, place, burden)


def rope_down(draft: Draft) -> Task:
    dice, count, land = draft.dice, draft.dice.whole(6, 10), draft.land
    site = _site(draft, (land.prominence_m > 10.0) & (land.wooded > 0.8), land.wooded > 0.8)
    draft.clear(site, HOVERING_M)
    place = draft.zone(site, 80)
    _troops(draft, "rope_down", f"Rope the section into {place}", count, place)
    why = dice.pick(("to watch the enemy's road", "to direct the guns", "to set up a radio relay"))
    situation = f"A section of {count} must get to {place}, {_from_home(draft, site)}, {why}."
    orders = (
        f"{_no_landing(draft)} Hover below fifty feet, and hold it while they go down the rope. "
        f"At least {count - 2} must be fit to fight."
    )
    noun = dice.pick(("Spider", "Plumb", "Thread", "Ladder"))
    burden = Burden("rope_down", draft.soldiers_kg(count), count)
    return _opposed(draft, noun, situation, orders, site, place, burden)


def hoist(draft: Draft) -> Task:
    dice, count = draft.dice, draft.dice.whole(1, 2 + (draft.level.more > 0))
    site = _site(draft, draft.land.wooded > 0.8)
    draft.clear(site, HOVERING_M)
    place, minutes = draft.zone(site, 80), draft.level.lasts_min + count
    draft.add(
        "people", "Those to save.", name="Wounded", count=count, health="wounded", lasts_min=minutes, at=place
    )
    draft.add("objectives", kind="hoist", title="Hoist the wounded", targets="Wounded")
    draft.add("objectives", kind="rescue", title="Get the wounded to the hospital", targets="Wounded")
    _say(draft, {"aboard": "Wounded"}, "Patrol", "That is the last litter. Thank you.")
    cause = dice.pick(("walked into an ambush", "set off a mine", "been mortared"))
    situation = f"A patrol has {cause} at {place}, {_from_home(draft, site)}, "
    situation += f"and has {words.number(count)} wounded. The medic gives no more than {minutes} minutes."
    orders = (
        f"{_no_landing(draft)} Hover below fifty feet, hoist the wounded, and fly to the base's hospital."
    )
    noun = dice.pick(("Mercy", "Cradle", "Angel", "Lifeline"))
    burden = Burden("hoist", draft.soldiers_kg(count), litters=count)
    return _opposed(draft, noun, situation, orders, site, place, burden)


def rescue(draft: Draft) -> Task:
    dice, count = draft.dice, draft.dice.whole(1, 2)
    site = _site(draft)
    draft.clear(site, HOVERING_M)
    middle = offset(site, dice.between(0.0, TURN), dice.between(0.4, 1.0) * _ASTRAY_M * draft.scale, 0.0)
    if not draft.land.inside(_SEARCH_M * draft.scale).flat[draft.land.cell(middle)]:
        raise UnsuitableError("it has no room for a search")
    place = draft.zone(middle, round(_SEARCH_M * draft.scale))
    draft.add(
        "people", "Those to find.", name="Aircrew", type="aircrew", count=count, missing=True, **at(site)
    )
    draft.add(
        "objectives",
        kind="rescue",
        title="Find the aircrew, and bring them home",
        targets="Aircrew",
        at=place,
    )
    _say(draft, {"found": "Aircrew"}, "Aircrew", "I see you! You are heading right for me.")
    who = "The pilot of a scout" if count == 1 else "The two crew of a scout"
    when = dice.pick(("last night", "at dawn", "an hour ago"))
    situation = f"{who} came down {when} somewhere round {place}, {_from_home(draft, middle)}."
    orders = (
        "Search the circle on your map, low and slowly: the missing signal when they hear you close by. "
        "Land or use the hoist, and bring them back."
    )
    noun = dice.pick(("Beacon", "Shepherd", "Samaritan", "Flare"))
    task = _opposed(
        draft, noun, situation, orders, site, place, Burden("hoist", draft.soldiers_kg(count), count)
    )
    # A route that led to the very spot would end the search before it began.
    return task._replace(aims=[middle])


def deliver(draft: Draft) -> Task:
    dice, site = draft.dice, _site(draft, draft.land.slope < _LEVEL)
    type_id, plight = dice.pick(_LOADS)
    cargo = draft.catalogue.record(type_id, "cargo").spec(CargoSpec)
    place = draft.name(site)
    draft.add("pads", "Where the load is wanted.", name=place, **at(site), radius_m=30)
    stand = offset(draft.home, draft.homeward_rad + PI, _CARGO_AHEAD_M, 0.0)
    draft.add("pads", "Where it waits.", name="Loading point", **at(stand))
    draft.add("cargo", type=type_id, at="Loading point")
    title = f"Deliver the {cargo.name.lower()} to {place}"
    draft.add("objectives", name="Deliver", kind="deliver", title=title, targets=cargo.name, at=place)
    _say(
        draft,
        {"met": "Deliver"},
        "Outpost",
        dice.pick(("We have it. Thank you.", "Hook clear. Get out of here.")),
    )
    situation = f"Our outpost at {place}, {_from_home(draft, site)}, {plight}."
    orders = (
        f"Hover over the {cargo.name.lower()} at the loading point, hook on all {cargo.mass_kg:,.0f} kg, "
        "and set it down gently on the outpost's pad."
    )
    noun = dice.pick(("Porter", "Pendulum", "Mule", "Burden"))
    return _opposed(draft, noun, situation, orders, site, place, Burden("deliver", cargo.mass_kg))


def _site(draft: Draft, *wishes: Mask) -> Point:
    """Gentle ground, of the first sort that there is near the sortie's site."""
    land = draft.land
    near = land.ring(draft.site, 0.0, 900.0 * draft.scale) & (land.slope < GENTLE)
    for wish in (*wishes, near):
        if cells := land.some(draft.dice, near & wish, 1):
            draft.take(site := land.point(cells[0]))
            return site
    raise UnsuitableError("it has no ground gentle enough to hover low over")


def _landing_zone(draft: Draft) -> tuple[Point, str]:
    site = _site(draft, draft.land.slope < _LEVEL)
    draft.clear(site, _LANDING_M)
    return site, draft.zone(site, 150)


def _troops(draft: Draft, kind: str, title: str, count: int, place: str) -> None:
    draft.add("people", "Those to put in.", name="Section", count=count, aboard=None)
    draft.add(
        "objectives", name="Insert", kind=kind, title=title, targets="Section", count=count - 2, at=place
    )
    _say(
        draft,
        {"met": "Insert"},
        "Section",
        draft.dice.pick(("We are in. See you tomorrow.", "Moving off now.")),
    )


def _opposed(
    draft: Draft, noun: str, situation: str, orders: str, site: Point, place: str, burden: Burden
) -> Task:
    """Riflemen near enough to fire on the hover, vehicles that cover it, and air defence."""
    land, centre = draft.land, draft.zones[place]
    beyond = land.sector(site, draft.homeward_rad + PI, 0.6 * PI)
    if not (post := draft.site_near(site, 650.0, 1100.0, beyond)):
        raise UnsuitableError("it has too little firm ground for the enemy")
    picket = draft.armour(1 + draft.level.more)
    draft.station("Picket", picket, post, "They cover the place.", briefed=True, spacing_m=55)
    draft.add("objectives", kind="destroy", title="Destroy the picket", targets="Picket", primary=False)
    situation += f" The enemy has {draft.told(picket)} {words.whereabouts(centre, post)} of it."
    if draft.level.more and (post := draft.site_near(site, 330.0, 480.0)):
        draft.station("Riflemen", ["infantry"] * draft.level.more, post)
        situation += " Expect riflemen nearer than that."
    draft.guard(centre, place, nearest_m=900.0, fewer=1)
    draft.friends.append(site)
    orders = f"Send your escort ahead to deal with the vehicles. {orders}"
    return Task(noun, situation, orders, [site], picket, site, stand_off_m=3000.0, burden=burden)


def _no_landing(draft: Draft) -> str:
    return (
        f"The ground is {draft.dice.pick(('mined', 'a bog', 'all stumps and boulders'))}, so you cannot land."
    )


def _from_home(draft: Draft, site: Point) -> str:
    return f"{words.whereabouts(draft.home, site)} of you"


def _say(draft: Draft, when: dict[str, Value], callsign: str, radio: str) -> None:
    draft.add("triggers", when=when, then={"callsign": callsign, "radio": radio})
