"""What the briefing did not know. A sortie has one of these, which comes soon after the first contact."""

from collections.abc import Callable, Sequence

import numpy as np

from rotorwash.base.trig import PI
from rotorwash.content.missions.places import Point
from rotorwash.generate import paths, words
from rotorwash.generate.draft import Draft
from rotorwash.generate.land import Mask, UnsuitableError
from rotorwash.generate.writing import Value, at

Actions = dict[str, Value]

_COMMENT = "The surprise."
_FROM_FRIENDS_M, _FROM_ROUTE_M, _ALONG_M = 2100.0, 1400.0, 500


def spring(draft: Draft, route: Sequence[Point]) -> None:
    allowed = _out_of_the_way(draft, route)
    for surprise in draft.dice.shuffled(_SURPRISES):
        if then := surprise(draft, allowed):
            delay_s = 5 * draft.dice.whole(6, 14)
            draft.add(
                "triggers",
                _COMMENT,
                name="Surprise",
                when={"spotted": "enemies"},
                delay_s=delay_s,
                then=then,
            )
            return
    raise UnsuitableError("it has too little firm ground for the enemy")


def _air_defence(draft: Draft, allowed: Mask) -> Actions | None:
    point = _hiding_place(draft, allowed)
    if not (point and (kind := draft.harmless_to_base(draft.level.defences[0], point))):
        return None
    draft.station("Pop-up", [kind], point, _COMMENT, reserve=True)
    warning = draft.dice.pick(("They have pulled the nets off", "Heads up. We missed", "New threat:"))
    radio = f"{warning} {draft.told([kind])}, {draft.where(point)}."
    return {"call_on": "Pop-up", "reveal": "Pop-up", "radio": radio}


def _bandits(draft: Draft, allowed: Mask) -> Actions | None:
    beyond = allowed & draft.land.sector(draft.site, draft.homeward_rad + PI, 0.4 * PI)
    if not (draft.level.bandits and (point := draft.site_near(draft.site, 3000.0, 5000.0, beyond))):
        return None
    count, draft.has_bandits = draft.level.bandits, True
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


def _relief(draft: Draft, allowed: Mask) -> Actions | None:
    if draft.friends:
        return None
    line = draft.road(draft.homeward_rad + draft.dice.between(0.7, 1.3) * PI, 2200.0)[::-1]
    if not allowed.flat[draft.land.cell(line[0])]:
        return None
    types = draft.armour(1 + draft.level.more)
    draft.convoy("Relief", types, line, 4.0, _COMMENT, reserve=True)
    radio = f"They have called for help: {draft.told(types)}, {draft.where(line[0])} and coming fast."
    return _bonus(draft, "Relief", "Destroy the relief force", radio)


def _commander(draft: Draft, allowed: Mask) -> Actions | None:
    if not (point := _hiding_place(draft, allowed)):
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


def _out_of_the_way(draft: Draft, route: Sequence[Point]) -> Mask:
    """Nothing appears under the flight's nose, or falls on our troops before the flight can help."""
    line, apart = [draft.home, *route], np.ones(draft.land.x_m.shape, np.bool_)
    for from_home_m in range(0, round(paths.length_m(line)) + _ALONG_M, _ALONG_M):
        apart &= draft.land.range_m(paths.along(line, from_home_m)) > _FROM_ROUTE_M * draft.scale
    for each in draft.friends:
        apart &= draft.land.range_m(each) > _FROM_FRIENDS_M * draft.scale
    return apart


def _hiding_place(draft: Draft, allowed: Mask) -> Point | None:
    return draft.site_near(draft.site, 700.0, 1800.0, allowed) or draft.site_near(
        draft.site, 0.0, 3200.0, allowed
    )


_SURPRISES: tuple[Callable[[Draft, Mask], Actions | None], ...] = (
    _air_defence,
    _bandits,
    _relief,
    _commander,
)
