"""What a sortie adds to one pilot's record: a line in the logbook, experience, decorations and rank."""

from collections.abc import Collection

from msgspec.structs import astuple, replace

from rotorwash.career.deeds import Deeds
from rotorwash.career.honours import AWARDS, SERVICE_RIBBONS, Decoration, Merit
from rotorwash.career.profile import LOGBOOK_PAGES, Entry, Honour, Pilot, Rank, Totals
from rotorwash.career.ranks import GRADES, rank_due, skill_of

_FOR_A_LESSON, _FOR_FLYING, _FOR_SUCCESS, _FOR_A_KILL, _FOR_A_LIFT = 20, 20, 40, 5, 8
_MOST_DEEDS = 10
_SHORTEST_SORTIE_S = 60


def totals_of(deeds: Deeds) -> Totals:
    return Totals(1, int(deeds.succeeded), deeds.airborne_s, deeds.kills, deeds.rescued, deeds.loads)


def logged(pilot: Pilot, entry: Entry) -> Pilot:
    totals = Totals(
        *(was + more for was, more in zip(astuple(pilot.totals), astuple(entry.totals), strict=True))
    )
    return replace(pilot, totals=totals, logbook=(*pilot.logbook, entry)[-LOGBOOK_PAGES:])


def experience_for(entry: Entry, is_new_lesson: bool) -> int:
    """A quick mission, in which nobody can be lost, teaches half as much as a campaign's."""
    if entry.kind == "training":
        return _FOR_A_LESSON * is_new_lesson
    done = entry.totals
    points = _FOR_FLYING * (done.seconds >= _SHORTEST_SORTIE_S) + _FOR_SUCCESS * done.successes
    points += _FOR_A_KILL * min(done.kills, _MOST_DEEDS) + _FOR_A_LIFT * min(
        done.rescued + done.loads, _MOST_DEEDS
    )
    return points if entry.kind == "campaign" else points // 2


def seasoned(pilot: Pilot, points: int) -> Pilot:
    return replace(pilot, experience=pilot.experience + points, skill=skill_of(pilot.experience + points))


def decorated(pilot: Pilot, merit: Merit, entry: Entry) -> Pilot:
    """Each decoration is given once."""

    def with_new(held: tuple[Honour, ...], decorations: dict[str, Decoration]) -> tuple[Honour, ...]:
        ids = {each.id for each in held}
        won = (key for key, each in decorations.items() if key not in ids and each.is_earned(merit))
        return (*held, *(Honour(key, entry.date, entry.mission) for key in won))

    return replace(
        pilot, awards=with_new(pilot.awards, AWARDS), ribbons=with_new(pilot.ribbons, SERVICE_RIBBONS)
    )


def promoted(pilot: Pilot, filled: Collection[Rank] = ()) -> Pilot:
    """By one rank, if it is due and is not among those `filled`."""
    due = rank_due(pilot.rank, pilot.experience)
    return replace(pilot, rank=due) if due and due not in filled else pilot


def title_of(pilot: Pilot) -> str:
    return GRADES[pilot.rank].title
