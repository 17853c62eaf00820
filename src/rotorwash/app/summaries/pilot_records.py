"""A pilot's record, as widgets."""

from collections.abc import Iterator

from rotorwash.app.summaries.wording import TONES, in_units
from rotorwash.career.honours import AWARDS, RIBBONS, SERVICE_RIBBONS, decoration
from rotorwash.career.profile import Honour, Pilot, Status
from rotorwash.career.ranks import GRADES, SKILL_FROM, rank_due
from rotorwash.career.service import title_of
from rotorwash.career.settle import News
from rotorwash.readings import Units
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, SETTING, WHITE
from rotorwash.view.menus.art import Art
from rotorwash.view.menus.records import Cited, Nameplate, portrait_art, ribbon_art
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Meter, Text, Widget

STATUS_WORDS: dict[Status, str] = {
    "ACTIVE": "",
    "MISSING": "Missing",
    "KIA": "KIA",
    "MIA": "MIA",
    "RETIRED": "Retired",
}
_PRECEDENCE = {key: place for place, key in enumerate(AWARDS | RIBBONS)}


def face(pilot: Pilot, *, is_large: bool = False) -> Art:
    return portrait_art(pilot.portrait_asset, is_large=is_large, is_grey=pilot.status in ("KIA", "MIA"))


def rack(pilot: Pilot) -> tuple[Art, ...]:
    return tuple(_silk(each.id) for each in _honours(pilot))


def nameplate(pilot: Pilot, side: float = 120.0) -> Nameplate:
    return Nameplate(
        face(pilot, is_large=True), title_of(pilot), pilot.name, f"“{pilot.callsign}”", rack(pilot), side
    )


def hours(seconds: int) -> str:
    minutes = round(seconds / 60)
    return f"{minutes // 60} h {minutes % 60:02} min" if minutes >= 60 else f"{minutes} min"


def promotion(pilot: Pilot) -> Widget:
    grade = GRADES[pilot.rank]
    if not grade.next or pilot.status != "ACTIVE":
        return Fact("Experience", f"{pilot.experience:,}")
    needed = GRADES[grade.next].experience
    words = (
        "Waits for the post"
        if rank_due(pilot.rank, pilot.experience)
        else f"{pilot.experience:,} of {needed:,}"
    )
    return Meter(
        f"To {grade.next}",
        words,
        SETTING,
        (pilot.experience - grade.experience) / (needed - grade.experience),
    )


def record_widgets(pilot: Pilot, is_wingman: bool) -> Iterator[Widget]:
    totals = pilot.totals
    yield nameplate(pilot)
    if pilot.fate:
        yield Text(f"{pilot.fate}.", CAUTION if pilot.status == "MISSING" else MUTED, 15)
    yield promotion(pilot)
    if is_wingman:
        yield Meter("Skill", pilot.skill.capitalize(), MOTION, pilot.experience / SKILL_FROM["elite"])
    yield Fact("Sorties", f"{totals.sorties:,}, with {totals.successes:,} complete")
    yield Fact("In the air", hours(totals.seconds))
    yield Fact("Kills", f"{totals.kills:,}")
    yield Fact("People rescued", f"{totals.rescued:,}")
    yield Fact("Loads delivered", f"{totals.loads:,}")


def honour_widgets(pilot: Pilot) -> Iterator[Widget]:
    yield Heading("Awards and ribbons")
    for each in (held := _honours(pilot)):
        about = decoration(each.id)
        yield Cited(_silk(each.id), about.name, each.citation or about.given_for)
    if not held:
        yield Text("None yet.", MUTED)
    yield Gap(6)


def unearned_widgets(pilot: Pilot) -> Iterator[Widget]:
    held = {each.id for each in _honours(pilot)}
    if wanted := [key for key in reversed(AWARDS | SERVICE_RIBBONS) if key not in held]:
        yield Heading("Still to earn")
    yield from (Cited(_silk(key), decoration(key).name, decoration(key).given_for) for key in wanted)


def news_widgets(news: News, units: Units) -> tuple[Widget, ...]:
    if not news.pilot:
        return Text(in_units(news.text, units), WHITE, 15, TONES[news.tone]), Gap(4)
    if news.honour:
        return (Cited(_silk(news.honour), news.text, news.pilot.name),)
    return (Cited(face(news.pilot), news.pilot.name, news.text, False, TONES[news.tone]),)


def _honours(pilot: Pilot) -> list[Honour]:
    return sorted(
        (*pilot.awards, *pilot.ribbons), key=lambda each: _PRECEDENCE.get(each.id, len(_PRECEDENCE))
    )


def _silk(honour_id: str) -> Art:
    return ribbon_art(decoration(honour_id).stripes, honour_id in AWARDS)
