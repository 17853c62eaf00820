"""Enters a sortie in a profile: the logbooks, the honours, the losses and the campaign."""

import datetime
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.campaign.aftermath import Aftermath, after_sortie
from rotorwash.career.campaign.crews import Fates
from rotorwash.career.campaign.orders import order_of
from rotorwash.career.deeds import Deeds, deeds_of
from rotorwash.career.honours import Merit, decoration
from rotorwash.career.profile import Entry, Pilot, Profile
from rotorwash.career.roster import closed, with_pilot
from rotorwash.career.service import (
    decorated,
    experience_for,
    logged,
    promoted,
    seasoned,
    title_of,
    totals_of,
)
from rotorwash.records.recording import Recording
from rotorwash.records.reports.highlights import Tone

RESULTS = {"success": "Complete", "failure": "Failed", "unfinished": "Broken off"}
_FATES = {"picked up": "Down, picked up", "on the ground": "Aircraft lost", "killed": "Killed"}
_LONGEST_TITLE = 120


class News(NamedTuple):
    text: str
    tone: Tone = "plain"
    pilot: Pilot | None = None
    honour: str = ""
    """The id of a decoration that it tells of."""

    def __str__(self) -> str:
        return f"{self.pilot.name}: {self.text}" if self.pilot else self.text


class Settled(NamedTuple):
    profile: Profile
    news: tuple[News, ...] = ()


def settle(profile: Profile, assignment: Assignment, recording: Recording) -> Settled:
    """Nobody is lost outside a campaign. Practice, and a sortie that has already counted, change nothing."""
    purpose, aftermath = assignment.purpose, None
    crew = purpose.crew or (profile.pilot.id,)
    if purpose.kind == "practice":
        return Settled(profile)
    if _is_anothers(profile, purpose):
        return Settled(profile, (News("This sortie was begun by another pilot, so it does not count."),))
    is_counted = any(each.digest == recording.digest for each in profile.pilot.logbook)
    if purpose.kind == "campaign":
        # The player's own pilot is never waited for, since somebody has to fly the rescue.
        aftermath = profile.campaign and after_sortie(
            profile.campaign, purpose.key, recording, ("", *crew[1:])
        )
        is_counted = not aftermath
    if is_counted:
        return Settled(profile, (News("This sortie has been settled already, so it does not count again."),))

    after, deeds = profile, dict(zip(crew, deeds_of(recording), strict=False))
    has_passed = purpose.kind == "training" and recording.outcome == "success"
    is_new_lesson = has_passed and purpose.key not in profile.lessons
    has_won = bool(aftermath and aftermath.campaign.ending == "victory")
    for pilot in (each for each in (profile.pilot, *profile.wingmen) if each.id in deeds):
        entry = _entry(purpose.kind, recording, crew.index(pilot.id), deeds[pilot.id])
        pilot = seasoned(logged(pilot, entry), experience_for(entry, is_new_lesson))
        merit = Merit(deeds[pilot.id], pilot.totals, bool(aftermath), has_won, has_passed)
        after = with_pilot(after, decorated(pilot, merit, entry))
    if is_new_lesson:
        after = replace(after, lessons=(*after.lessons, purpose.key))
    if not aftermath:
        after = _with_promotions(after)
        return Settled(after, tuple(_changes(profile, after)))
    killed = [*aftermath.fates.killed, *(each for each, done in deeds.items() if done.fate == "killed")]
    fates = aftermath.fates._replace(killed=tuple(dict.fromkeys(killed)))
    after = _with_promotions(_bereaved(after, aftermath._replace(fates=fates), _title(recording)))
    news = [*map(News, aftermath.news), *_changes(profile, after)]
    if deeds[crew[0]].fate == "on the ground":
        news.append(News("Lost the aircraft, and walked back", "plain", after.pilot))
    return Settled(after, tuple(news))


def is_overtaken(profile: Profile | None, purpose: Purpose) -> bool:
    """A sortie can no longer count if its pilot has left the flight, or the campaign has moved on."""
    if purpose.kind == "campaign" and not (
        profile and profile.campaign and order_of(profile.campaign, purpose.key)
    ):
        return True
    return bool(profile and _is_anothers(profile, purpose))


def with_aftermath(profile: Profile, aftermath: Aftermath) -> Settled:
    """For a turn of the campaign in which nothing was flown."""
    after = _bereaved(profile, aftermath, f"Operation {aftermath.campaign.title}")
    return Settled(after, (*map(News, aftermath.news), *_changes(profile, after)))


def without_campaign(profile: Profile) -> Profile:
    """Nobody will now come for the missing."""
    missing = tuple(each.id for each in profile.wingmen if each.status == "MISSING")
    return replace(_with_fates(profile, Fates(lost=missing), ""), campaign=None)


def _is_anothers(profile: Profile, purpose: Purpose) -> bool:
    return bool(purpose.crew) and purpose.crew[0] != profile.pilot.id


def _title(recording: Recording) -> str:
    return " ".join(recording.scenario.mission.spec.title.split())[:_LONGEST_TITLE]


def _entry(
    kind: Literal["quick", "training", "campaign"], recording: Recording, seat: int, deeds: Deeds
) -> Entry:
    result = RESULTS[recording.outcome]
    # A lesson may ask for a landing with no power.
    if deeds.fate != "home" and not (kind == "training" and deeds.succeeded):
        result = _FATES[deeds.fate if kind == "campaign" else "on the ground"]
    aircraft = recording.scenario.cast.flyers[seat].aircraft_id.upper()[:_LONGEST_TITLE]
    today = datetime.date.today().isoformat()
    return Entry(today, kind, _title(recording), aircraft, result, totals_of(deeds), recording.digest)


def _bereaved(profile: Profile, aftermath: Aftermath, where: str) -> Profile:
    return _with_fates(replace(profile, campaign=aftermath.campaign), aftermath.fates, where)


def _with_fates(profile: Profile, fates: Fates, where: str) -> Profile:
    when = f"{where}, {datetime.date.today().isoformat()}"
    # The player's is last, so that nobody who was lost with them takes over the flight.
    for pilot in (*profile.wingmen, profile.pilot):
        if pilot.id in fates.killed:
            profile = closed(profile, pilot.id, "KIA", f"Killed in {when}")
        elif pilot.id in fates.lost:
            profile = closed(profile, pilot.id, "MIA", f"{pilot.fate or f'Down in {when}'}; never found")
        elif pilot.id in fates.stranded:
            profile = with_pilot(profile, replace(pilot, status="MISSING", fate=f"Down in {when}"))
        elif pilot.id in fates.rescued:
            profile = with_pilot(profile, replace(pilot, status="ACTIVE", fate=""))
    return profile


def _with_promotions(profile: Profile) -> Profile:
    """The flight has one post for a wingman of each rank, so the senior go first and make room."""
    profile = replace(profile, pilot=promoted(profile.pilot))
    for pilot in sorted(profile.ready_wingmen, key=lambda each: -each.experience):
        profile = with_pilot(profile, promoted(pilot, [each.rank for each in profile.wingmen]))
    return profile


def _changes(before: Profile, after: Profile) -> Iterator[News]:
    known = {each.id: each for each in before.everyone}
    for pilot in (*after.memorial[len(before.memorial) :], after.pilot, *after.wingmen):
        if pilot is after.pilot and pilot.id != before.pilot.id:
            yield News("Takes over the flight. This is now your pilot", "plain", pilot)
        if not (was := known.get(pilot.id)):
            yield News(f"Joins the flight as {pilot.callsign}", "plain", pilot)
            continue
        if pilot.status != was.status:
            yield News(_STATUS_NEWS[pilot.status], "good" if pilot.status == "ACTIVE" else "bad", pilot)
        if pilot.rank != was.rank:
            yield News(f"Promoted to {title_of(pilot)}", "good", pilot)
        if pilot.skill != was.skill and pilot is not after.pilot and pilot.status == "ACTIVE":
            yield News(f"Skill is now {pilot.skill}", "good", pilot)
        for honour in (*pilot.awards[len(was.awards) :], *pilot.ribbons[len(was.ribbons) :]):
            yield News(decoration(honour.id).name, "good", pilot, honour.id)


_STATUS_NEWS = {
    "ACTIVE": "Rescued, and back on the roster",
    "MISSING": "On the ground, and waiting for rescue",
    "KIA": "Killed in action",
    "MIA": "Missing in action. The search is over",
    "RETIRED": "Retired",
}
