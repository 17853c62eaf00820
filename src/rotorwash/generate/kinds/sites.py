"""Sorties against what stands still."""

from rotorwash.base.trig import PI, TURN
from rotorwash.content.missions.places import honeycomb, offset
from rotorwash.generate import words
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.land import UnsuitableError
from rotorwash.generate.writing import at

# Each has a name, its vehicles, one more of which comes with each difficulty, and why it matters.
GROUPS = (
    ("Battery", ("truck", "howitzer", "howitzer", "howitzer"), "has been shelling our forward positions"),
    ("Radar post", ("radar-station", "truck", "truck"), "reports every aircraft that we send up"),
    ("Supply column", ("fuel-truck", "fuel-truck", "truck", "truck"), "has halted to wait for darkness"),
    ("Armoured group", (), "is refuelling before it attacks"),
)
WORKS = (
    ("fuel depot", ("fuel-tank", "fuel-tank", "warehouse", "fuel-tank"), "fuel-truck", "feeds their advance"),
    (
        "camp",
        ("watchtower", "tent", "tent", "tent", "tent"),
        "truck",
        "shelters the raiders who cut our road",
    ),
    ("signals post", ("radio-mast", "tent", "warehouse"), "radar-station", "carries all their orders"),
)
WORKS_APART_M, WORKS_RADIUS_M = 55.0, 200
_SIGHTS_APART_M = 3000.0


def destroy(draft: Draft) -> Task:
    dice, site = draft.dice, draft.site
    name, types, why = dice.pick(GROUPS)
    main = [*types, *types[-1:] * draft.level.more] or draft.armour(3 + draft.level.more)
    place = draft.zone(site, 300)
    draft.station(name, main, site, "The targets.", briefed=True, spacing_m=55)
    draft.add("objectives", kind="destroy", title=f"Destroy the {name.lower()}", targets=name)
    situation = f"An enemy {name.lower()} at {place}, {words.whereabouts(draft.home, site)} of you, {why}."
    situation += f" It has {draft.told(main)}."
    orders, picket = dice.pick(("Destroy every vehicle.", "Leave none of it.", "Destroy all of it.")), []
    if post := draft.site_near(site, 1100.0 * draft.scale, 2000.0 * draft.scale):
        picket = draft.armour(1 + draft.level.more)
        draft.station("Picket", picket, post, briefed=True)
        draft.add("objectives", kind="destroy", title="Destroy the picket", targets="Picket")
        orders += f" Deal with its picket too: {draft.told(picket)}, {words.whereabouts(site, post)} of it."
    draft.guard(site, place)
    noun = dice.pick(("Hammer", "Scythe", "Anvil", "Talon"))
    return Task(noun, situation, orders, [site], main + picket, site)


def point_attack(draft: Draft) -> Task:
    dice, site = draft.dice, draft.site
    what, buildings, vehicle, why = dice.pick(WORKS)
    parked = [vehicle] + ["truck"] * (1 + draft.level.more)
    place, heading_deg = draft.zone(site, WORKS_RADIUS_M), 15 * dice.whole(0, 23)
    *plots, yard = (
        offset(site, heading_deg / 360 * TURN, ahead * WORKS_APART_M, right * WORKS_APART_M)
        for ahead, right in (*honeycomb(len(buildings)), (2.0, 0.0))
    )
    for index, (kind, plot) in enumerate(zip(buildings, plots, strict=True)):
        comment = "" if index else f"The {what}."
        draft.add("structures", comment, type=kind, side="enemy", **at(plot), heading_deg=heading_deg)
    draft.clear(site, 300.0)
    draft.station("Transport", parked, yard, briefed=True, spacing_m=30)
    needed = len(buildings) + len(parked) - 1
    draft.add("objectives", kind="point_attack", title=f"Wreck the {what}", at=place, count=needed)
    draft.guard(site, place, nearest_m=400.0)
    situation = (
        f"The enemy's {what} at {place}, {words.whereabouts(draft.home, site)} of you, {why}. "
        f"{dice.pick(('Photographs show', 'A patrol counted', 'It is made up of'))} "
        f"{draft.told([*buildings, *parked])}."
    )
    orders = (
        f"{dice.pick(('Wreck it', 'Put it out of use', 'Burn it'))}: destroy {words.number(needed)} of those."
    )
    noun = dice.pick(("Torch", "Ember", "Thunder", "Furnace"))
    return Task(noun, situation, orders, [site], [*buildings, *parked], site)


def reconnoitre(draft: Draft) -> Task:
    dice, sites = draft.dice, [draft.site]
    land, scale = draft.land, draft.scale
    # Out beyond the first, and then back to one side of it.
    for bounds in (
        land.sector(draft.site, draft.homeward_rad + PI, 0.3 * PI),
        land.ring(draft.home, 0.0, 7400.0),
    ):
        apart = land.range_m(draft.site) > _SIGHTS_APART_M * scale
        nearest_m, farthest_m = _SIGHTS_APART_M * scale, 1.7 * _SIGHTS_APART_M * scale
        found = draft.site_near(sites[-1], nearest_m, farthest_m, apart & bounds)
        if found := found or draft.site_near(sites[-1], 0.6 * nearest_m, farthest_m, apart):
            sites.append(found)
    if len(sites) < 2:
        raise UnsuitableError("it has too little firm ground for two places to look at")
    places = [draft.zone(each, 400) for each in sites]
    groups = dice.shuffled(GROUPS)[: len(sites)]
    for site, place, (name, types, _) in zip(sites, places, groups, strict=True):
        members = list(types) or draft.armour(3 + draft.level.more)
        draft.station(name, members, site, f"What is to be found at {place}.", spacing_m=55)
        draft.add("objectives", kind="reconnoitre", title=f"Find what is at {place}", at=place, count=3)
    draft.guard(sites[1], places[1])
    cause = dice.pick(("Radio traffic has doubled", "Farmers heard engines all night", "A patrol is overdue"))
    situation = f"{cause} round {places[0]}, {words.whereabouts(draft.home, sites[0])} of you."
    orders = f"Look at {words.listed(places)}, and count at least three vehicles at each. " + dice.pick(
        ("You need not fight.", "What you see is worth more than what you shoot.")
    )
    noun = dice.pick(("Lantern", "Owl", "Glass", "Whisper"))
    return Task(noun, situation, orders, sites, [], sites[-1], stand_off_m=1400.0)
