"""What the briefing did not know. A sortie has one of these, which comes soon after the first contact."""

from collections.abc import Callable

import numpy as np

from rotorwash.base.trig import PI
from rotorwash.content.missions.places import Point
from rotorwash.generate import words
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.land import UnsuitableError
from rotorwash.generate.writing import Value, at

Actions = dict[str, Value]

_COMMENT = "The surprise."
_FROM_FRIENDS_M = 2100.0


def spring(draft: Draft, task: Task) -> None:
    for surprise in draft.dice.shuffled(_SURPRISES):
        if then := surprise(draft):
            delay_s = 5 * draft.dice.whole(4, 10)
            draft.add(
                "triggers",
                _COMMENT,
                name="Surprise",
                when={"spotted": task.contact},
                delay_s=delay_s,
                then=then,
            )
            return
    raise UnsuitableError("it has too little firm ground for the enemy")


def _air_defence(draft: Draft) -> Actions | None:
    point = _hiding_place(draft, 700.0, 1600.0)
    if not (point and (kind := draft.harmless_to_base(draft.level.defences[0], point))):
        return None
    draft.station("Pop-up", [kind], point, _COMMENT, reserve=True)
    warning = draft.dice.pick(("They have pulled the nets off", "Heads up. We missed", "New threat:"))
    radio = f"{warning} {draft.told([kind])}, {draft.where(point)}."
    return {"call_on": "Pop-up", "reveal": "Pop-up", "radio": radio}


def _bandits(draft: Draft) -> Actions | None:
    beyond = draft.land.sector(draft.site, draft.homeward_rad + PI, 0.4 * PI)
    if not (draft.level.bandits and (point := draft.site_near(draft.site, 3000.0, 5000.0, beyond))):
        return None
    count = draft.level.bandits
    draft.add(
        "helicopters",
        _COMMENT,
        name="Bandit",
        aircraft="ka-32",
        count=count,
        loadout="escort",
        fuel=0.35,
        **at(point),
        behaviour="hunt",
        reserve=True,
    )
    who = "A gunship is" if count == 1 else f"{words.number(count).title()} gunships are"
    return {"call_on": "Bandit", "reveal": "Bandit", "radio": f"{who} lifting off, {draft.where(point)}."}


def _relief(draft: Draft) -> Actions | None:
    if draft.friends:
        return None
    line = draft.road(draft.homeward_rad + draft.dice.between(0.7, 1.3) * PI, 2200.0)[::-1]
    types = draft.armour(1 + draft.level.more)
    draft.convoy("Relief", types, line, 4.0, _COMMENT, reserve=True)
    radio = f"They have called for help: {draft.told(types)}, {draft.where(line[0])} and coming fast."
    return _bonus(draft, "Relief", "Destroy the relief force", radio)


def _commander(draft: Draft) -> Actions | None:
    if not (point := _hiding_place(draft, 900.0, 1900.0)):
        return None
    draft.station("Command group", ["btr-70", "truck"], point, _COMMENT, reserve=True)
    source = draft.dice.pick(("Their commander is on the air", "We have a fix on their headquarters"))
    radio = f"{source}, {draft.where(point)}. Take it if you can."
    return _bonus(draft, "Command group", "Destroy the command group", radio)


def _bonus(draft: Draft, name: str, title: str, radio: str) -> Actions:
    draft.add(
        "objectives", name="Bonus", kind="destroy", title=title, targets=name, primary=False, hidden=True
    )
    return {"call_on": name, "reveal": name, "add": "Bonus", "radio": radio}


def _hiding_place(draft: Draft, nearest_m: float, farthest_m: float) -> Point | None:
    """Too far from our own troops to fall on them before the flight can help."""
    apart = np.ones(draft.land.x_m.shape, np.bool_)
    for each in draft.friends:
        apart &= draft.land.range_m(each) > _FROM_FRIENDS_M * draft.scale
    more_m = _FROM_FRIENDS_M * bool(draft.friends)
    return draft.site_near(draft.site, nearest_m, farthest_m + more_m, apart)


_SURPRISES: tuple[Callable[[Draft], Actions | None], ...] = (_air_defence, _bandits, _relief, _commander)
