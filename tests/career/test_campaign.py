import dataclasses
import random

import msgspec
import numpy as np
import pytest
from campaigning import after_gains, flown, offer_of, small_campaign
from msgspec.structs import replace
from terrains import make_terrain

from rotorwash.base.errors import InputError
from rotorwash.career.campaign.aftermath import after_sortie, stand_down
from rotorwash.career.campaign.founding import begin_campaign
from rotorwash.career.campaign.front import advance_m
from rotorwash.career.campaign.orders import Order, orders_for
from rotorwash.career.campaign.planning import offers_for
from rotorwash.career.campaign.remains import buildings_after
from rotorwash.career.campaign.state import NO_SITE, Campaign, Downed
from rotorwash.career.campaign.story import epilogue
from rotorwash.career.campaign.unattended import play_campaign
from rotorwash.career.crewing import crewed
from rotorwash.career.roster import new_identity, new_profile
from rotorwash.career.settle import settle, with_aftermath
from rotorwash.content.editing.amending import amended
from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.terms import Side
from rotorwash.protocol.scenery import SceneryChanges
from rotorwash.records.playback import last_frame
from rotorwash.sim.simulation import Simulation


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    return small_campaign(tmp_path_factory)


@pytest.fixture(scope="module")
def struck(campaign):
    """The AI's strike on a site with buildings."""
    offer = offer_of(campaign, "strike")
    assert any(each.site == offer.order.subject for each in campaign.buildings)
    recording = flown(offer.assignment())
    return offer, recording, after_sortie(campaign, offer.key, recording).campaign


@pytest.fixture(scope="module")
def bereft(campaign):
    """A profile whose first wingman has run dry in the air, well away from the base."""
    return ditched(campaign, lambda data: data["wingmen"][0])


def ditched(campaign, whose):
    profile = replace(new_profile(new_identity(random.Random(1)), 1), campaign=campaign)
    assignment = crewed(offer_of(campaign, "intercept").assignment(), profile)

    def strand(data):
        (x_m, y_m), (far_x_m, far_y_m) = campaign.home.point, campaign.sites[0].point
        place = {"x_m": 0.6 * x_m + 0.4 * far_x_m, "y_m": 0.6 * y_m + 0.4 * far_y_m}
        del data["player"]["pad"]
        data["player"]["airborne"] = {**place, "height_m": 6}
        data["scenery"]["clearings"].append({**place, "radius_m": 400})
        whose(data)["fuel"] = 0.0001

    assignment = assignment._replace(scenario=amended(assignment.scenario, strand))
    recording = flown(assignment, 15)
    return settle(profile, assignment, recording).profile, profile.wingmen[0].id, recording


def test_a_won_strike_breaks_the_site_and_moves_the_front(campaign, struck):
    offer, recording, after = struck
    assert recording.outcome == "success" and not after.sites[offer.order.subject].is_held
    assert after.ground == 2 and advance_m(after) > 0.1 * campaign.reach_m
    assert Order("strike", offer.order.subject) not in orders_for(after)


def test_the_next_sortie_has_the_survivors_where_they_were_and_the_ruins_but_not_the_dead(campaign, struck):
    after = struck[2]
    scenario = next(offers_for(after)).scenario
    enemies = {(e.type_id, (e.x_m, e.y_m)) for e in scenario.cast.units if e.vehicle and e.side == Side.ENEMY}
    dead = {(each.type, each.point) for each in after.troops if not each.is_alive}
    survivors = {(each.type, each.point) for each in campaign.troops} - dead
    assert dead and survivors and survivors <= enemies and not dead & enemies
    places = scenario.scenery.structures[["x_m", "y_m"]].tolist()
    shown = {
        places[at]: (damage, down) for at, damage, down in Simulation(scenario).frame().scenery.structures
    }
    assert shown == {each.point: (each.damage, each.damage == 1) for each in after.buildings if each.damage}
    assert (1.0, 1) in shown.values()


def test_a_harmed_house_of_a_village_is_still_harmed_and_stands_only_once(campaign):
    def with_a_village(campaign):
        village = {"x_m": campaign.home.x_m - 700, "y_m": campaign.home.y_m - 700}
        return amended(
            next(offers_for(campaign)).scenario, lambda data: data["scenery"].update(villages=[village])
        )

    before = with_a_village(campaign)
    count, frame = len(before.scenery.structures), Simulation(before).frame()
    assert count > len(campaign.buildings)
    hit = np.array([(count - 1, 0.4, 0)], frame.scenery.structures.dtype)
    frame = dataclasses.replace(frame, scenery=SceneryChanges(1, hit))
    after = with_a_village(replace(campaign, buildings=buildings_after(campaign, before, frame)))
    place = before.scenery.structures[["x_m", "y_m"]].tolist()[-1]
    places = after.scenery.structures[["x_m", "y_m"]].tolist()
    (there,) = (at for at, each in enumerate(places) if distance_m(each, place) < 3.0)
    assert Simulation(after).frame().scenery.structures.tolist() == [(there, 0.4, 0)]


def test_a_sortie_counts_once_and_only_in_its_own_campaign(campaign, struck):
    offer, recording, after = struck
    assert after_sortie(after, offer.key, recording) is None
    assert after_sortie(replace(campaign, seed=2), offer.key, recording) is None


def test_a_stored_campaign_offers_the_same_sortie_and_outlives_a_type_that_leaves_the_catalogue(struck):
    after = struck[2]
    stored = msgspec.json.decode(msgspec.json.encode(after), type=Campaign)
    first, again = (next(offers_for(each)).scenario.mission.document.text for each in (after, stored))
    assert first == again
    troops = tuple(replace(each, type="gone") if each.site == NO_SITE else each for each in after.troops)
    assert next(offers_for(replace(after, troops=troops))).scenario.cast.units


def test_a_crew_on_the_ground_is_fetched_from_where_it_fell_and_returns_to_the_roster(bereft):
    profile, wingman, recording = bereft
    assert [each.status for each in profile.wingmen if each.id == wingman] == ["MISSING"]
    offer = next(offers_for(profile.campaign))
    assignment = crewed(offer.assignment(), profile)
    wreck, cast = recording.track.of(1), assignment.scenario.cast
    assert offer.order.kind == "rescue" and cast.flyers[0].equipment.hoist
    assert distance_m((cast.people[-1].x_m, cast.people[-1].y_m), (wreck["x_m"][-1], wreck["y_m"][-1])) < 450
    after = settle(profile, assignment, flown(assignment)).profile
    assert wingman in [each.id for each in after.ready_wingmen]
    assert after.campaign.left == profile.campaign.left and not after.campaign.waiting


def test_a_crew_that_nobody_fetches_in_two_sorties_is_lost_for_good(bereft):
    profile, wingman, _ = bereft
    for is_lost in (False, True):
        profile = with_aftermath(profile, stand_down(profile.campaign)).profile
        assert [(each.id, each.status) for each in profile.memorial] == [(wingman, "MIA")] * is_lost


def test_a_player_who_is_forced_down_walks_out_and_must_go_back_for_the_rest_of_the_crew(campaign):
    profile, _, recording = ditched(campaign, lambda data: data["player"])
    (crew,) = profile.campaign.downed
    assert profile.pilot.status == "ACTIVE" and profile.campaign.log[0].aircraft_lost == 1
    assert last_frame(recording).readout().alive and profile.pilot.logbook[0].result == "Aircraft lost"
    assert crew.count == recording.scenario.profile.crew - 1
    assert next(orders_for(profile.campaign)) == Order("rescue")


def test_the_ai_that_breaks_off_every_sortie_is_driven_back_and_routed(campaign):
    days = list(play_campaign(campaign, seconds=0.2))
    last = days[-1].aftermath.campaign
    assert [each.result for each in last.log] == ["broken off"] * 5
    assert last.ending == "defeat" and advance_m(last) < 0 and campaign.home.name in epilogue(last)
    assert days[1].offer.order.kind in ("defend", "intercept", "hoist", "pick-up")


@pytest.mark.parametrize(
    ("gains", "ending"),
    [((1,) * 7, None), ((1,) * 8, "victory"), ((1, 1, 1, -2) * 2, "stalemate"), ((1, -2) * 4, "defeat")],
)
def test_the_ground_gained_in_eight_sorties_decides_the_ending(campaign, gains, ending):
    assert after_gains(campaign, *gains).ending == ending


def test_the_last_sortie_is_for_their_headquarters_and_the_end_waits_for_a_crew(campaign):
    assert next(orders_for(after_gains(campaign, *[1] * 7))) == Order("strike", len(campaign.sites) - 1)
    over = replace(after_gains(campaign, *[1] * 8), downed=(Downed(0.0, 0.0, "Two", "a", 2, 10, "waiting"),))
    assert not over.ending and list(orders_for(over)) == [Order("rescue")]
    called_off = stand_down(over)
    assert called_off.campaign.ending == "victory" and called_off.fates.lost == ("a",)


def test_a_theatre_with_no_room_is_refused_with_the_reason(tmp_path):
    with pytest.raises(InputError, match="no campaign fits this theatre, because it has no room"):
        begin_campaign(str(make_terrain(tmp_path, "tiny")))


def test_a_campaign_with_a_site_off_its_theatre_says_so_and_plans_nothing(campaign):
    astray = replace(campaign, sites=(replace(campaign.sites[0], y_m=200_000.0), *campaign.sites[1:]))
    with pytest.raises(InputError, match=r"small.*a site that is off the map"):
        next(offers_for(astray))
