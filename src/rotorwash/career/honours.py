"""Every award and ribbon: what it is for, and the stripes of its silk. They are the game's own."""

from collections.abc import Callable
from typing import NamedTuple

from rotorwash.career.deeds import Deeds
from rotorwash.career.profile import Totals


class Merit(NamedTuple):
    """What a pilot is judged by after a sortie."""

    deeds: Deeds
    career: Totals
    """With this sortie in it."""
    is_campaign: bool = False
    has_won_campaign: bool = False
    has_passed_lesson: bool = False


class Decoration(NamedTuple):
    name: str
    given_for: str
    stripes: str
    """From the edge to the middle, a letter to each colour."""
    is_earned: Callable[[Merit], bool] = lambda _: False


AWARDS = {
    "service-star": Decoration(
        "Distinguished Service Star", "Winning a campaign", "rwnnnw", lambda m: m.has_won_campaign
    ),
    "flying-cross": Decoration(
        "Cross of Valour",
        "A mission won in a half-wrecked aircraft",
        "nwnnwr",
        lambda m: m.deeds.succeeded and m.deeds.fate == "home" and m.deeds.health <= 0.5,
    ),
    "ace": Decoration("Hunter's Medal", "25 kills", "kyrrrk", lambda m: m.career.kills >= 25),
    "air-medal": Decoration(
        "Air Combat Medal", "5 kills in one sortie", "nooobb", lambda m: m.deeds.kills >= 5
    ),
    "lifesaver": Decoration(
        "Lifesaving Medal", "10 people rescued", "rrwwwr", lambda m: m.career.rescued >= 10
    ),
    "wound": Decoration(
        "Wound Medal",
        "Wounds or death in a campaign",
        "wppppp",
        lambda m: m.is_campaign and (m.deeds.is_wounded or m.deeds.fate == "killed"),
    ),
}
SERVICE_RIBBONS = {
    "campaign": Decoration(
        "Campaign Ribbon",
        "A campaign sortie completed",
        "gyrryy",
        lambda m: m.is_campaign and m.deeds.succeeded,
    ),
    "combat": Decoration("Combat Action Ribbon", "A first kill", "nnyyrw", lambda m: m.deeds.kills > 0),
    "rescue": Decoration(
        "Rescue Ribbon", "Bringing in the wounded or the missing", "wwwrwr", lambda m: m.deeds.rescued > 0
    ),
    "lift": Decoration("Heavy Lift Ribbon", "A sling load delivered", "kykyoo", lambda m: m.deeds.loads > 0),
    "shepherd": Decoration(
        "Shepherd's Ribbon",
        "A fight won with no wingman lost",
        "ggwbbw",
        lambda m: m.deeds.succeeded and m.deeds.kills > 0 and m.deeds.is_flight_whole,
    ),
    "hours": Decoration(
        "Airmanship Ribbon", "5 hours in the air", "bwbbyn", lambda m: m.career.seconds >= 5 * 3600
    ),
    "steady": Decoration(
        "Steady Service Ribbon", "10 missions completed", "mmwmwm", lambda m: m.career.successes >= 10
    ),
    "first": Decoration(
        "Aviator's Ribbon",
        "A first mission completed",
        "bbbwyy",
        lambda m: m.deeds.succeeded and not m.has_passed_lesson,
    ),
    "school": Decoration("Flight School Ribbon", "A lesson passed", "roygbn", lambda m: m.has_passed_lesson),
}
TOURS = {
    "tour-desert": Decoration("Desert Tour Ribbon", "An earlier tour", "ksssrs"),
    "tour-arctic": Decoration("Arctic Tour Ribbon", "An earlier tour", "wbwwwn"),
    "tour-jungle": Decoration("Jungle Tour Ribbon", "An earlier tour", "yggggk"),
    "tour-sea": Decoration("Sea Service Ribbon", "An earlier tour", "nnttwt"),
    "tour-mountain": Decoration("Mountain Tour Ribbon", "An earlier tour", "eegwee"),
    "tour-relief": Decoration("Flood Relief Ribbon", "An earlier tour", "ppwttn"),
    "tour-fire": Decoration("Wildfire Ribbon", "An earlier tour", "krooyy"),
    "tour-border": Decoration("Border Watch Ribbon", "An earlier tour", "msmmkw"),
}
"""Each wingman arrives with one that no other has, and none can be earned, so no two racks are ever alike."""

RIBBONS = SERVICE_RIBBONS | TOURS
_UNKNOWN = Decoration("Unknown decoration", "", "eeeeee")


def decoration(honour_id: str) -> Decoration:
    return AWARDS.get(honour_id) or RIBBONS.get(honour_id, _UNKNOWN)
