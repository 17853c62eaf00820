"""Who was killed, who was left on the ground, who was brought home, and who was given up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.career.campaign.founding import whole
from rotorwash.career.campaign.orders import Order
from rotorwash.career.campaign.state import RESCUE, Campaign, Downed
from rotorwash.career.deeds import WALK_M, deeds_of, lost_aircraft
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.records.recording import Recording

PARTY = "Aircrew"
"""What a rescue's mission calls those that it is flown for. The pilot is the first."""
CHANCES = 2
"""A crew holds out for so many sorties."""


class Fates(NamedTuple):
    """Each holds the ids of pilots."""

    killed: tuple[str, ...] = ()
    stranded: tuple[str, ...] = ()
    """Alive on the ground, and a rescue will be offered."""
    rescued: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    """For good: nobody came in time."""


class _Soul(NamedTuple):
    is_alive: bool
    waits_at: Point | None


def fates_after(
    campaign: Campaign, order: Order, recording: Recording, frame: Frame, crew: Sequence[str]
) -> tuple[tuple[Downed, ...], Fates, list[str]]:
    cast, downed, news = recording.scenario.cast, list(campaign.downed), []
    killed, stranded, rescued = list[str](), list[str](), list[str]()
    everyone = list(zip(cast.people, _souls(recording, frame, campaign.home.point), strict=True))

    def left_behind(party: Sequence[_Soul], pilot: str) -> tuple[Point | None, int, str]:
        """Where they wait if any do, how many live, and the pilot if the pilot does."""
        if party and not party[0].is_alive:
            killed.append(pilot)
            pilot = ""
        living = [each for each in party if each.is_alive]
        return next((each.waits_at for each in living if each.waits_at), None), len(living), pilot

    if order.kind == RESCUE:
        was = downed[order.subject]
        place, count, pilot = left_behind([soul for who, soul in everyone if who.party == PARTY], was.pilot)
        if place:
            downed[order.subject] = replace(was, x_m=place[0], y_m=place[1], count=count, pilot=pilot)
        else:
            downed[order.subject] = replace(was, fate="rescued" if count else "lost")
            rescued.append(pilot)
            news.append(f"The crew of {was.name} {'is home' if count else 'did not live to get home'}.")
    for seat, aircraft in enumerate(cast.flight):
        party = [soul for who, soul in everyone if who.is_crew and who.aboard == aircraft]
        name, pilot = cast.flyers[aircraft].name, crew[seat] if seat < len(crew) else ""
        if aircraft == PLAYER and party and party[0].is_alive:
            # The player walks out for help, since somebody has to fly the rescue.
            party, pilot = party[1:], ""
        place, count, pilot = left_behind(party, pilot)
        if place:
            downed.append(Downed(*place, name, pilot, count, campaign.number + CHANCES, "waiting"))
            stranded.append(pilot)
            news.append(f"The crew of {name} is on the ground, and can hold out for two sorties.")
        elif party and not count and aircraft != PLAYER:
            downed.append(Downed(*whole(_place_of(frame, aircraft)), name, "", len(party), 0, "lost"))
    fates = Fates(*(tuple(filter(None, each)) for each in (killed, stranded, rescued)))
    return tuple(downed), fates, news


def _souls(recording: Recording, frame: Frame, home: Point) -> Iterator[_Soul]:
    """For each of the cast's people. A sortie may end before those in a wreck have climbed out of it."""
    cast, base = recording.scenario.cast, recording.scenario.plan.pads[0]
    seen = {each.person: each for each in frame.work.people}
    deeds, lost = dict(zip(cast.flight, deeds_of(recording), strict=True)), lost_aircraft(recording, frame)
    for number, person in enumerate(cast.people):
        one = seen.get(number)
        is_alive, place = not one or one.health != "killed", None
        if one and one.where != "aboard":
            place = None if one.where == "safe" else (one.x_m, one.y_m)
        elif (aircraft := one.aircraft if one else person.aboard) in lost:
            place = _place_of(frame, aircraft)
            is_alive &= aircraft not in deeds or deeds[aircraft].fate != "killed"
        is_far = place and min(distance_m(place, each) for each in (home, (base.x_m, base.y_m))) > WALK_M
        yield _Soul(is_alive, whole(place) if place and is_far else None)


def _place_of(frame: Frame, aircraft: int) -> Point:
    now = frame.readout(aircraft)
    return now.x_m, now.y_m


def given_up(campaign: Campaign, is_over: bool) -> tuple[tuple[Downed, ...], tuple[str, ...], list[str]]:
    """The crews, the pilots of those whose time has now run out, and a word on each."""
    late = [
        each for each in campaign.waiting if is_over or campaign.downed[each].last_chance < campaign.number
    ]
    crews = [campaign.downed[each] for each in late]
    return (
        tuple(replace(each, fate="lost") if at in late else each for at, each in enumerate(campaign.downed)),
        tuple(each.pilot for each in crews if each.pilot),
        [f"The beacon of {each.name} has gone silent." for each in crews],
    )
