import random
from functools import cache

import pytest
from campaigning import after_gains, flown, small_campaign
from msgspec.structs import replace
from sitting import sitting

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.career import campaign_start
from rotorwash.app.screens.planning.theatres import offered_theatres
from rotorwash.career.campaign.planning import offers_for
from rotorwash.career.roster import new_identity, new_profile
from rotorwash.career.settle import settle
from rotorwash.content.editing.amending import amended
from rotorwash.content.theatres.theatre import installed_theatres

pytestmark = pytest.mark.needs_opengl


planned = cache(lambda campaign: list(offers_for(campaign)))


@pytest.fixture
def game(monkeypatch):
    # These tests begin from the same campaign, which always has the same offers.
    monkeypatch.setattr("rotorwash.app.screens.career.campaign.offers_for", planned)
    monkeypatch.setattr("rotorwash.app.screens.career.campaign_map._PICTURE_PX", (400, 200))
    monkeypatch.setattr(campaign_start, "_PICTURE_PX", 200)
    with sitting((640, 360)) as seated:
        seated.shell.keep_profile(new_profile(new_identity(random.Random(1)), 1))
        yield seated


def open_campaign(game, campaign):
    game.shell.keep_profile(replace(game.shell.profile, campaign=campaign))
    game.click("Campaign")


def test_a_campaign_is_begun_briefed_and_moves_on_when_a_sortie_is_settled(
    game, tmp_path_factory, monkeypatch
):
    theatre = small_campaign(tmp_path_factory).theatre
    monkeypatch.setattr(campaign_start, "offered_theatres", lambda: {theatre: "Small"})
    monkeypatch.setattr(campaign_start.secrets, "randbelow", lambda _: 1)
    game.click("Campaign")
    game.tap(Action.DOWN, Action.DOWN, Action.LEFT)
    game.click("Begin the campaign")
    game.settle()
    assert game.shell.profile.campaign == small_campaign(tmp_path_factory)
    assert "sortie 1 of 8" in game.words
    game.tap(Action.CONFIRM)
    assignment, profile = game.shell.top.assignment, game.shell.profile
    assert game.screen == "Briefing" and assignment.purpose.crew[:2] == (
        profile.pilot.id,
        profile.wingmen[0].id,
    )
    game.shell.keep_profile(settle(profile, assignment, flown(assignment, 0.2)).profile)
    game.tap(Action.PAUSE)
    assert "sortie 2 of 8" in game.words and "Broken off" in game.words


def test_the_bare_plain_is_not_offered():
    assert installed_theatres().keys() - offered_theatres().keys() == {"proving-ground"}


def leave_a_sortie(game, tmp_path_factory):
    open_campaign(game, small_campaign(tmp_path_factory))
    game.click("A ", "Fly")
    game.wait(0.2)
    game.tap(Action.PAUSE)
    game.click("Save", "Save", "Leave it for now")


def test_a_sortie_that_was_left_is_all_that_is_offered_and_counts_once(game, tmp_path_factory):
    leave_a_sortie(game, tmp_path_factory)
    assert game.screen == "CampaignMap" and "Stand down" not in game.words
    game.click("Continue", "End the sortie", "End it", "Done")
    assert "sortie 2 of 8" in game.words and "Stand down" in game.words
    settled = game.shell.profile
    game.tap(Action.PAUSE)
    game.click("Load")
    game.tap(Action.CONFIRM)
    game.click("Load", "End the sortie", "Done")
    assert game.screen == "Title" and game.shell.profile == settled and len(settled.pilot.logbook) == 1


def test_the_card_warns_that_a_defeat_is_final_and_closing_it_does_not_undo_it(game, tmp_path_factory):
    def hurry(data):
        data["time_limit_min"] = 0.02

    open_campaign(game, small_campaign(tmp_path_factory))
    game.click("A ")
    briefing = game.shell.top
    briefing.take(briefing.assignment._replace(scenario=amended(briefing.assignment.scenario, hurry)))
    game.click("Fly")
    game.wait(1.5, 4)
    assert "makes this final" in game.words
    game.shell.swap(game.flying)
    game.click("Continue")
    game.wait(2.0, 2)
    game.tap(Action.CONFIRM)
    assert [each.result for each in game.shell.profile.campaign.log] == ["lost"]


def test_the_saves_of_an_abandoned_campaign_are_only_practice(game, tmp_path_factory):
    leave_a_sortie(game, tmp_path_factory)
    game.click("Abandon the campaign", "Abandon it")
    game.tap(Action.PAUSE)
    assert game.screen == "Title" and "Continue" not in game.words
    game.click("Load")
    game.tap(Action.CONFIRM)
    game.click("Load")
    assert game.flying.assignment.purpose.kind == "practice"


def test_standing_down_once_too_often_ends_it_and_another_can_be_begun(game, tmp_path_factory):
    open_campaign(game, after_gains(small_campaign(tmp_path_factory), -2, -2))
    game.click("Stand down", "Stand down")
    assert "Defeat" in game.words and "The line broke" in game.words
    game.click("Begin another")
    assert game.screen == "CampaignStart" and game.shell.profile.campaign is None


def test_a_campaign_whose_theatre_is_gone_says_so_and_can_be_abandoned(game, tmp_path_factory):
    open_campaign(game, replace(small_campaign(tmp_path_factory), theatre="atlantis"))
    assert game.screen == "Trouble" and "atlantis" in game.words
    game.click("Go on", "Abandon the campaign", "Abandon it")
    assert game.screen == "CampaignStart"
