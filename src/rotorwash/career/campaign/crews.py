"""Who was killed, who was left on the ground, who was brought home, and who was given up."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.career.campaign.founding import whole
from rotorwash.career.campaign.orders import Order
from rotorwash.career.campaign.state import RESCUE, Campaign, Downed
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.work import PersonSeen

PARTY = "Aircrew"
"""What a rescue's mission calls those that it is flown for. The pilot is the first."""
CHANCES = 2
"""A crew holds out for so many sorties."""
WALK_M = 1000.0
"""From this near to the sortie's base, a crew walks in."""


class Fates(NamedTuple):
    """Each holds the ids of pilots."""

    killed: tuple[str, ...] = ()
    stranded: tuple[str, ...] = ()
    """Alive on the ground, and a rescue will be offered."""
    rescued: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    """For good: nobody came in time."""


def fates_after(
    campaign: Campaign, order: Order, scenario: Scenario, frame: Frame, crew: Sequence[str]
) -> tuple[tuple[Downed, ...], Fates, list[str]]:
    cast, downed, news = scenario.cast, list(campaign.downed), []
    killed, stranded, rescued = list[str](), list[str](), list[str]()
    base = scenario.plan.pads[0].x_m, scenario.plan.pads[0].y_m

    def left_behind(party: Sequence[PersonSeen], pilot: str) -> tuple[Point | None, int, str]:
        """Where they wait if any do, how many live, and the pilot if the pilot does."""
        living = [each for each in party if each.health != "killed"]
        if party[0].health == "killed":
            killed.append(pilot)
        places = [(each.x_m, each.y_m) for each in living if each.where not in ("aboard", "safe")]
        place = next((whole(each) for each in places if distance_m(each, base) > WALK_M), None)
        return place, len(living), pilot * (party[0].health != "killed")

    sought = [each for each in frame.work.people if cast.people[each.person].party == PARTY]
    if order.kind == RESCUE and sought:
        was = downed[order.subject]
        place, count, pilot = left_behind(sought, was.pilot)
        if place:
            downed[order.subject] = replace(was, x_m=place[0], y_m=place[1], count=count, pilot=pilot)
        else:
            downed[order.subject] = replace(was, fate="rescued" if count else "lost")
            rescued.append(pilot)
            news.append(f"The crew of {was.name} {'is home' if count else 'did not live to get home'}.")
    for seat, aircraft in enumerate(cast.flight):
        people = ((each, cast.people[each.person]) for each in frame.work.people)
        if party := [seen for seen, who in people if who.is_crew and who.aboard == aircraft]:
            name, pilot = cast.flyers[aircraft].name, crew[seat] if seat < len(crew) else ""
            if aircraft == PLAYER and party[0].health != "killed":
                # The player walks out for help, since somebody has to fly the rescue.
                party, pilot = party[1:], ""
            place, count, pilot = left_behind(party, pilot) if party else (None, 0, "")
            if place:
                downed.append(Downed(*place, name, pilot, count, campaign.number + CHANCES, "waiting"))
                stranded.append(pilot)
                news.append(f"The crew of {name} is on the ground, and can hold out for two sorties.")
    fates = Fates(*(tuple(filter(None, each)) for each in (killed, stranded, rescued)))
    return tuple(downed), fates, news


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
