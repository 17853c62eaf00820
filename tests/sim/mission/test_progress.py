from skirmishes import road, scenario, skirmish, table

from rotorwash.content.missions.places import distance_m
from rotorwash.protocol.frame import Phase
from rotorwash.sim.mission.progress import follow_route
from rotorwash.sim.state.mission import Progress

OUT_AND_BACK = [(0, 2000), (0, 4000), (3000, 4000), (0, 2000)]


def waypoints_on_the_way(places_m, is_strict=False):
    flyer = scenario(waypoints=OUT_AND_BACK, height_m=100.0).cast.flyers[0]
    readout, progress = skirmish(height_m=100.0).frame().readout(), Progress(Phase.ENROUTE)
    for place_m in places_m:
        range_m = distance_m(place_m, flyer.route[progress.waypoint][1:3])
        now = readout._replace(x_m=place_m[0], y_m=place_m[1], waypoint_range_m=range_m)
        follow_route(progress, flyer, now, 60, is_strict)
        yield progress.waypoint


def test_a_wingman_that_passes_wide_of_a_waypoint_moves_on():
    assert list(waypoints_on_the_way([(400, 1900), (400, 2050)])) == [0, 1]


def test_an_aircraft_that_left_the_route_takes_it_up_where_it_rejoins():
    assert list(waypoints_on_the_way([(2000, 1000), (3000, 3900)])) == [0, 3]


def test_the_way_back_is_not_taken_for_the_way_out():
    assert list(waypoints_on_the_way([(0, 1800), (0, 2000), (0, 2100)])) == [1, 1, 1]


def test_with_no_objectives_the_player_may_leave_no_waypoint_out():
    assert list(waypoints_on_the_way([(400, 2050), (3000, 4000)], is_strict=True)) == [0, 0]


def test_a_patrol_flies_its_own_route_and_goes_round_again():
    start = "airborne = { x_m = 6000, y_m = -500, height_m = 80, airspeed_kt = 80 }"
    patrol = table(
        "helicopters",
        f'aircraft = "uh-60a"; side = "friendly"; {start}; route = "Road"; behaviour = "patrol"',
    )
    sim, seen = skirmish(road((6000, 0), (6000, 900), (6900, 450)), patrol), [0]
    while len(seen) < 5 and sim.tick < 200 * 120:
        sim.step(240)
        if (waypoint := int(sim.frame().aircraft["waypoint"][1])) != seen[-1]:
            seen.append(waypoint)
    assert seen == [0, 1, 2, 0, 1]
