"""Sorties about what drives: theirs to stop, ours to see through, and theirs to keep out."""

from rotorwash.base.trig import PI
from rotorwash.content.missions.places import Point
from rotorwash.generate import paths, words
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.land import UnsuitableError

_SECOND_WAVE_S = 210


def intercept(draft: Draft) -> Task:
    dice, level = draft.dice, draft.level
    # It crosses the flight's front, and passes the site as the flight comes up.
    across_rad = draft.homeward_rad + dice.pick((-0.5, 0.5)) * PI
    line = draft.road(across_rad + PI, 1300.0)[::-1] + draft.road(across_rad, 3400.0)[1:]
    load, trucks = dice.pick((("fuel", "fuel-truck"), ("ammunition", "truck"), ("troops", "truck")))
    types = [*draft.armour(1 + level.more), *[trucks] * dice.whole(3, 4)]
    if level.name == "hard":
        types.append(draft.harmless_to_base(["zsu-23-4"], line[0]) or trucks)
    crossing, goal = draft.zone(draft.site, 300), draft.zone(line[-1], 200)
    minutes = draft.convoy("Column", types, line, 12.0, "The column to stop.", briefed=True, spacing_m=60)
    needed = len(types) - 1
    draft.add(
        "objectives", kind="intercept", title="Stop the column", targets="Column", count=needed, at=goal
    )
    draft.guard(draft.site, crossing, fewer=1)
    situation = (
        f"A column with {load} is driving {words.direction(line[0], line[-1])} through {crossing}, "
        f"{words.whereabouts(draft.home, draft.site)} of you. It has {draft.told(types)}."
    )
    orders = (
        f"{dice.pick(('Catch it on the road', 'Cut it off', 'Stop it'))} before it gets to {goal}, "
        f"in about {minutes} minutes. No more than one vehicle may get through."
    )
    noun = dice.pick(("Snare", "Tollgate", "Noose", "Roadblock"))
    aim = paths.along(line, 0.25 * paths.length_m(line))
    return Task(noun, situation, orders, [aim], types, draft.site)


def escort(draft: Draft) -> Task:
    dice, level = draft.dice, draft.level
    outward_rad = draft.homeward_rad + dice.between(-0.2, 0.2) * PI
    line = draft.road(outward_rad, 3200.0)[::-1] + draft.road(outward_rad + PI, 1500.0)[1:]
    types = ["m113", *["supply-truck"] * dice.whole(3, 4), "m113"]
    narrows, goal = draft.zone(draft.site, 300), draft.zone(line[-1], 200)
    minutes = draft.convoy("Convoy", types, line, 10.0, "Those in your care.", side="friendly", spacing_m=60)
    needed = len(types) // 2 + (level.name == "hard")
    title = f"See the convoy to {goal}"
    draft.add("objectives", kind="escort", title=title, targets="Convoy", count=needed, at=goal)
    enemies: list[str] = []
    posts: list[tuple[str, Point]] = []
    for name, centre in (("Ambush", draft.site), ("Roadblock", line[-1])):
        group = draft.armour(2 + level.more * (name == "Ambush"))
        unseen = ~draft.land.in_sight(line[0], 2400.0, 5.0) & (
            draft.land.range_m(line[0]) > 2400 * draft.scale
        )
        if post := draft.site_near(centre, 200.0, 600.0, unseen):
            draft.station(name, group, post, "They wait beside the road.", briefed=not posts)
            enemies += group
            posts.append((name, post))
    if not posts:
        raise UnsuitableError("it has no firm ground for an ambush beside a road")
    draft.add(
        "objectives", kind="destroy", title="Clear the road", targets=[n for n, _ in posts], primary=False
    )
    draft.guard(draft.site, narrows, fewer=1)
    load = dice.pick(("medical stores", "ammunition", "water and rations", "a bridging party"))
    situation = (
        f"A convoy of {draft.told(types)} is setting out {words.whereabouts(draft.home, line[0])} of you, "
        f"with {load} for {goal}. It will take about {minutes} minutes, and it will not stop. "
        f"Enemy vehicles are waiting near {narrows}, and there may be more beyond."
    )
    orders = (
        f"{dice.pick(('Get ahead of it', 'Sweep the road in front of it'))} and break up whatever is there. "
        f"At least {words.number(needed)} of its vehicles must arrive."
    )
    noun = dice.pick(("Shepherd", "Lifeline", "Passage", "Caravan"))
    return Task(
        noun,
        situation,
        orders,
        [post for _, post in posts],
        enemies,
        None,
        joins=paths.along(line, 600.0 * draft.scale),
    )


def defend(draft: Draft) -> Task:
    dice, level, site = draft.dice, draft.level, draft.site
    place, side = draft.zone(site, 200), dice.pick((-1.0, 1.0))
    garrison = ["m113", "rifle-squad", "rifle-squad", "rifle-squad", "supply-truck"]
    draft.station("Garrison", garrison, site, "Those in your care.", side="friendly")
    first, second = (
        draft.road(draft.homeward_rad + turn * side * PI, length_m)[::-1]
        for turn, length_m in ((0.55, 3000.0), (-0.8, 3600.0))
    )
    waves = draft.armour(3 + level.more), draft.armour(2 + level.more)
    if level.name == "hard":
        waves[0].append(draft.harmless_to_base(["zsu-23-4"], site) or "technical")
    minutes = draft.convoy("First wave", waves[0], first, 11.0, "The attack.", briefed=True, spacing_m=60)
    draft.convoy("Second wave", waves[1], second, 10.0, reserve=True, spacing_m=60)
    radio = f"More vehicles, {words.whereabouts(site, second[0])} of {place} and closing."
    draft.add(
        "triggers",
        when={"time_s": _SECOND_WAVE_S},
        then={"call_on": "Second wave", "reveal": "Second wave", "radio": radio},
    )
    against = ["First wave", "Second wave"]
    draft.add(
        "objectives",
        kind="defend",
        title=f"Hold {place}",
        targets="Garrison",
        count=1,
        against=against,
        at=place,
        hold_s=840,
    )
    plight = dice.pick(
        ("has nothing that stops armour", "cannot be relieved today", "is short of everything")
    )
    situation = (
        f"Our outpost at {place}, {words.whereabouts(draft.home, site)} of you, "
        f"{plight}. "
        f"Coming at it from the {words.direction(site, first[0])} are {draft.told(waves[0])}, "
        f"about {minutes} minutes out. A second wave is expected."
    )
    orders = f"Destroy both waves. {place} is lost if one vehicle gets in, or the garrison is wiped out."
    noun = dice.pick(("Shield", "Bulwark", "Rampart", "Vigil"))
    aim = paths.along(first, 0.25 * paths.length_m(first))
    return Task(noun, situation, orders, [aim], waves[0] + waves[1], site, stand_off_m=1800.0)
