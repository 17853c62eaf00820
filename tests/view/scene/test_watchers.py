import dataclasses
import math

from rotorwash import CycleTarget, Simulation
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.scene.optics.watchers import ChaseCamera, FlybyCamera, target_viewpoint, watched_m
from rotorwash.view.sight import Gaze

SCENARIO = load_scenario("gunnery-range")
WIDE = 16 / 9


def is_in_picture(viewpoint, point_m):
    right, up = viewpoint.project(point_m)
    return abs(right) < WIDE and abs(up) < 1.0


def is_above_ground(viewpoint):
    x_m, y_m, z_m = viewpoint.position_m
    return z_m > height_at(SCENARIO.ground, x_m, y_m) + 1.0


def test_the_flyby_camera_stands_still_while_the_aircraft_passes_and_then_moves_on():
    sim, camera = Simulation(SCENARIO, 1, ai_pilot=True), FlybyCamera(SCENARIO.aircraft, SCENARIO.ground)
    stands = set()
    for _ in range(160):
        sim.step(30)
        now, pose = sim.frame().readout(), sim.frame().pose()
        viewpoint = camera.follow(
            pose, Vec3(now.east_mps, now.north_mps, now.climb_mps), sim.tick / 120, WIDE
        )
        assert is_in_picture(viewpoint, pose.position_m) and is_above_ground(viewpoint)
        stands.add(viewpoint.position_m)
    assert 2 <= len(stands) <= 10


def test_the_chase_camera_goes_all_round_the_aircraft_and_never_under_the_ground():
    pose, camera = Simulation(SCENARIO, 1).frame().pose(), ChaseCamera(SCENARIO.aircraft, SCENARIO.ground)
    views = [
        camera.follow(pose, 0.0, WIDE, gaze=Gaze(turn, up)) for turn in (0, math.pi) for up in (0, -1.2, 1.2)
    ]
    assert all(is_in_picture(view, pose.position_m) and is_above_ground(view) for view in views)
    assert math.dist(views[0].position_m, views[3].position_m) > 30


def test_the_target_camera_faces_where_the_target_was_last_seen_and_stays_by_the_aircraft():
    sim = Simulation(SCENARIO, 1, ai_pilot=True)
    while not Knowledge(SCENARIO.cast, sim.frame()).target and sim.tick < 36_000:
        sim.step(600, [CycleTarget()])
    frame = sim.frame()
    known = Knowledge(SCENARIO.cast, frame)
    moved = frame.battle.entities.copy()
    moved["x_m"][known.target.entity] += 500.0
    secretly = Knowledge(
        SCENARIO.cast, dataclasses.replace(frame, battle=frame.battle._replace(entities=moved))
    )
    assert watched_m(secretly, known.now, 1.0) == known.target.place_m
    for place_m in (known.target.place_m, known.here_m, known.here_m - Vec3(0.0, 0.0, 50.0)):
        viewpoint = target_viewpoint(frame.pose(), place_m, 9.0, SCENARIO.ground, WIDE)
        assert is_in_picture(viewpoint, place_m) and is_in_picture(viewpoint, known.here_m)
        assert math.dist(viewpoint.position_m, known.here_m) < 60
