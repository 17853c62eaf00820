"""What real sorties add to a profile."""

import pytest
from campaigning import offer_of, small_campaign
from careers import assert_varied, profile_of
from msgspec.structs import replace
from recorded_battle import fought
from recordings import crash

from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.crewing import crewed
from rotorwash.career.roster import with_pilot
from rotorwash.career.settle import settle, without_campaign
from rotorwash.content.editing.amending import amended
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import SetControls
from rotorwash.records.recorder import Recorder
from rotorwash.records.reports.tally import tally
from rotorwash.sim.combat.assembly import SKILLS
from rotorwash.sim.simulation import Simulation

QUICK = Purpose("quick")


def settled(profile, recording, purpose=QUICK):
    return settle(profile, crewed(Assignment(recording.scenario, purpose=purpose), profile), recording)


def test_a_fight_is_logged_once_and_its_kills_earn_a_ribbon_and_a_promotion():
    before, recording = profile_of(), fought().recording
    before = with_pilot(before, replace(before.pilot, experience=149))
    after, news = settled(before, recording)
    (entry,) = after.pilot.logbook
    assert entry.totals.kills == after.pilot.totals.kills == tally(recording).pilots[0].kills > 0
    assert (entry.aircraft, entry.result, entry.totals.seconds) == ("AH-64A", "Broken off", 35)
    assert ([each.id for each in after.pilot.ribbons], after.pilot.rank) == (["combat"], "1LT")
    assert "Ada Quinn: Promoted to First Lieutenant" in map(str, news)
    assert [len(each.logbook) for each in after.wingmen] == [1, 0, 0, 0]
    assert settled(after, recording).profile == after


def test_practice_counts_for_nothing_and_a_crash_outside_a_campaign_kills_nobody():
    before = profile_of()
    assert settled(before, crash(), Purpose()) == (before, ())
    after = settled(before, crash(), Purpose("training", "hover")).profile
    assert (after.pilot.logbook[0].result, after.pilot.status) == ("Aircraft lost", "ACTIVE")
    assert (after.memorial, after.lessons, after.pilot.experience) == ((), (), 0)


def test_a_promotion_waits_while_another_wingman_holds_the_rank():
    profile = profile_of()
    for each, rank, experience in zip(
        profile.wingmen, ("WO1", "CW2", "2LT", "1LT"), (200, 200, 200, 500), strict=True
    ):
        profile = with_pilot(profile, replace(each, rank=rank, experience=experience))
    after = settled(profile, fought().recording).profile
    assert [each.rank for each in after.wingmen] == ["WO1", "CW2", "1LT", "CPT"]


def test_the_roster_reaches_the_simulation_and_the_mission_calls_them_by_their_new_names():
    profile, scenario = profile_of(), load_scenario("air-assault")
    profile = with_pilot(profile, replace(profile.wingmen[0], skill="elite"))
    seated = crewed(Assignment(scenario, purpose=QUICK), profile).scenario
    assert [each.name for each in seated.cast.flyers[1:5]] == [each.callsign for each in profile.wingmen]
    skills = Simulation(seated)._state.battle.actors["policy"]["skill"][1:5]
    assert [SKILLS[each] for each in skills] == [each.skill for each in profile.wingmen]
    assert profile.wingmen[2].callsign in [each.then.callsign for each in seated.mission.spec.triggers]
    assert "Gun 1" not in seated.mission.document.text


@pytest.fixture(scope="module")
def at_war(tmp_path_factory):
    return replace(profile_of(), campaign=small_campaign(tmp_path_factory))


def dropped_from(height_m, profile):
    """The player drops the lever in a hover."""
    assignment = crewed(offer_of(profile.campaign, "intercept").assignment(), profile)

    def drop(data):
        del data["player"]["pad"]
        x_m, y_m = profile.campaign.home.point
        data["player"]["airborne"] = {"x_m": x_m, "y_m": y_m, "height_m": height_m}

    assignment = assignment._replace(scenario=amended(assignment.scenario, drop))
    recorder = Recorder(sim := Simulation(assignment.scenario, ai_pilot=False))
    recorder.step(1, [SetControls(0.0, 0.3, 0.0, 0.0)])
    while sim.outcome == "unfinished" and sim.tick < 6000:
        recorder.step(24)
    return settle(profile, assignment, recorder.recording())


def test_a_player_who_dies_in_a_campaign_is_followed_by_the_senior_wingman(at_war):
    after, news = dropped_from(400, at_war)
    (dead,) = after.memorial
    assert (dead.id, dead.status, dead.logbook[-1].result) == (at_war.pilot.id, "KIA", "Killed")
    assert (after.pilot.id, len(after.campaign.log)) == (at_war.wingmen[0].id, 1)
    assert [each.text for each in news if each.tone == "bad"] == ["Killed in action"]
    assert_varied(after)


def test_a_player_who_survives_a_crash_walks_back(at_war):
    after, news = dropped_from(12, at_war)
    assert (after.pilot.id, after.pilot.status, after.memorial) == (at_war.pilot.id, "ACTIVE", ())
    assert "walked back" in news[-1].text


def test_abandoning_a_campaign_gives_up_the_missing(at_war):
    missing = replace(at_war.wingmen[1], status="MISSING", fate="Down in the hills")
    after = without_campaign(with_pilot(at_war, missing))
    assert [(each.id, each.status) for each in after.memorial] == [(missing.id, "MIA")]
    assert (after.campaign, len(after.ready_wingmen)) == (None, 4)
