import csv
import math
from itertools import groupby

import msgspec
import numpy as np
import pytest
from airports import from_file, open_airport, watch

from rotorwash import Simulation
from rotorwash.base.errors import InputError
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.spec import airfield_from
from rotorwash.content.document import parse_document
from rotorwash.content.theatres.cover import BARE
from rotorwash.content.theatres.ground import build_ground, height_at
from rotorwash.content.theatres.theatre import Manifest, Theatre, load_theatre
from rotorwash.protocol.traffic import Cleared
from rotorwash.protocol.traffic import TrafficPhase as Phase
from rotorwash.sim.airfield.tower import Obstacle
from rotorwash.sim.airfield.track import Segment, Track
from rotorwash.sim.state.traffic import TrafficState

RUNWAY = "runways = [{ ends_m = [[-900, 0], [900, 0]] }]\n"
STANDS = (
    "stands = ["
    + ", ".join(f'{{ name = "{n}", at_m = [{60 * n}, 200], heading_deg = 0 }}' for n in range(1, 5))
    + "]\n"
)


def theatre_with(text: str, heights=lambda x_m: 100.0 + 0.0 * x_m) -> Theatre:
    heights_m = np.tile(heights(np.linspace(-10_000, 10_000, 201)), (41, 1)).astype(np.float32)
    manifest = Manifest(title="Plain", latitude=0, longitude=0, cell_x_m=100, cell_y_m=100, cover=BARE)
    spec = airfield_from(
        parse_document("field.toml", f'format = 1\nname = "Field"\nx_m = 0\ny_m = 0\n{text}')
    )
    return Theatre("", manifest, heights_m).with_airfield("FIELD", spec, "field.toml")


def story(airport, seconds, obstacles=lambda seconds: ()):
    """The first aeroplane's poses, ten a second, and every call."""
    state, poses, calls = airport.new_state(), [], []
    for tick in range(12, round(120 * seconds), 12):
        calls += (
            each for each in airport.decide(state, tick, obstacles(tick / 120)) if isinstance(each, Cleared)
        )
        poses += filter(None, [state.aeroplanes[0].pose])
    return poses, calls


def phases(poses) -> list[str]:
    return [phase.name.lower() for phase, _ in groupby(each.phase for each in poses)]


@pytest.mark.parametrize("clearances", ["tower", "timers"])
def test_a_cycle_goes_through_every_phase_in_order_and_parks_on_the_stands_heading(clearances):
    airport = open_airport(load_theatre("tamarind"), aircraft=1, clearances=clearances)
    poses, _ = story(airport, 1500)
    assert phases(poses)[:13] == [
        *("parked", "pushback", "taxi", "holding_short", "lineup_and_wait", "takeoff_roll", "climb_out"),
        *("approach", "touchdown", "runway_exit", "taxi_to_stand", "parked", "pushback"),
    ]
    stand = airport.flights[0].stand
    for pose in (each for each in poses if each.phase in (Phase.PARKED, Phase.PUSHBACK)):
        assert pose.heading_rad == pytest.approx(stand.heading_rad, abs=1e-3)
    assert all(
        (each.x_m, each.y_m) == pytest.approx(stand.at) for each in poses if each.phase == Phase.PARKED
    )
    waiting = [
        each
        for each in poses[: len(poses) // 2]
        if each.phase == Phase.LINEUP_AND_WAIT and not each.speed_mps
    ]
    assert len(waiting) >= 20 and len({each.heading_rad for each in waiting}) == 1


def test_an_arrival_holds_its_attitude_down_three_degrees_and_flares():
    airport = open_airport(theatre_with(RUNWAY), aircraft=1, mode="arrival", types=("turboprop",))
    final = [each for each in story(airport, 300)[0] if each.phase == Phase.APPROACH]
    kind, steady = airport.flights[0].trips[1].kind, final[:-100]
    assert {each.pitch_rad for each in steady} == {kind.approach_pitch_rad}
    assert np.degrees(
        np.arctan(np.polyfit([each.x_m for each in steady], [each.height_m for each in steady], 1)[0])
    ) == pytest.approx(-3.0, abs=0.02)
    assert final[-1].pitch_rad == pytest.approx(kind.flare_pitch_rad, abs=0.002)
    assert (final[-2].height_m - final[-1].height_m) / 0.1 < 0.3 and -900 < final[-1].x_m < -450


@pytest.mark.parametrize(("wind_from_deg", "name"), [(70, "09"), (290, "27")])
def test_the_wind_picks_the_runway(wind_from_deg, name):
    flights = open_airport(theatre_with(RUNWAY), wind_from_deg).flights
    assert {trip.end.name for each in flights for trip in each.trips} == {name}


def test_a_hill_steepens_the_approach_and_the_climb():
    theatre = theatre_with(RUNWAY, lambda x_m: 100.0 + np.clip(0.22 * (np.abs(x_m) - 2000), 0, 170))
    poses, _ = story(open_airport(theatre, aircraft=1, types=("light-single",)), 1200)
    ground = build_ground(theatre)
    over_m = [
        100 + each.height_m - height_at(ground, each.x_m, each.y_m) for each in poses if abs(each.x_m) > 2000
    ]
    assert len(over_m) > 300 and 15.0 < min(over_m) < 60.0


@pytest.mark.parametrize(
    ("fraction", "leg_m", "turns_at_m"), [(0.5, 60, 30), (0.75, 60, 45), (0.95, 60, 48), (0.5, 10, 0)]
)
def test_a_segment_that_names_a_heading_turns_from_its_fraction_or_sooner_and_ends_on_it(
    fraction, leg_m, turns_at_m
):
    route = [Segment(Xy(0, leg_m), Phase.TAXI), Segment(Xy(80, leg_m), Phase.LINEUP_AND_WAIT, 0.5 * math.pi)]
    track = Track(Xy(0, 0), route, 12.0, fraction)
    assert next(each.from_m for each in track.pieces if each.bend_per_m) == pytest.approx(turns_at_m)
    assert track.at(track.length_m) == pytest.approx((80, leg_m, 0.5 * math.pi))


FIELDS = {
    "nothing but a runway": RUNWAY,
    "stands, and no taxiways": RUNWAY + STANDS,
    "one stub, to be backtracked from": RUNWAY
    + STANDS
    + "taxiways = [{ points_m = [[0, 0], [0, 140], [300, 140]] }]",
    "a one-way dead end": RUNWAY
    + STANDS
    + "taxiways = [{ points_m = [[-900, 0], [-900, 140], [300, 140]], one_way = true }]",
    "taxiways that are cut off": RUNWAY + STANDS + "taxiways = [{ points_m = [[0, 140], [300, 140]] }]",
}


@pytest.mark.parametrize("name", FIELDS)
def test_traffic_keeps_apart_and_keeps_moving_on_a_poor_field(name):
    seen = watch(open_airport(theatre_with(FIELDS[name]), aircraft=4, wait_s=10), 3600)
    assert (len(seen.trips), seen.faults) == (4, []) and min(seen.trips) >= 2


@pytest.mark.parametrize(
    ("theatre", "wind_from_deg"), [("cumberland", 300), ("tamarind", 80), ("ochre-basin", 40)]
)
def test_a_shipped_field_is_busy_and_safe(theatre, wind_from_deg):
    seen = watch(open_airport(load_theatre(theatre), wind_from_deg, aircraft=10), 2000)
    assert (len(seen.trips), seen.faults) == (10, [])


def test_without_a_tower_the_same_watch_sees_them_meet():
    airport = open_airport(
        theatre_with(FIELDS["one stub, to be backtracked from"]), aircraft=4, clearances="timers", wait_s=10
    )
    assert "two on a runway" in watch(airport, 2400).faults


def test_a_slow_easing_slows_the_turns_so_that_nothing_slides():
    seen = watch(open_airport(theatre_with(RUNWAY), aircraft=2, easing=1.0), 900)
    assert seen.faults == [] and 3.0 < seen.turn_degps < 6.0


def test_a_helicopter_on_the_runway_sends_an_arrival_round_and_it_comes_back():
    airport = open_airport(theatre_with(RUNWAY), aircraft=1, mode="arrival")
    poses, calls = story(airport, 900, lambda seconds: [Obstacle(Xy(0, 0), 9.0)] * (seconds < 150))
    assert phases(poses)[:4] == ["approach", "go_around", "approach", "touchdown"]
    assert [each.call for each in calls] == ["approach", "go_around", "approach", "land", "contact", "taxi"]
    assert "a helicopter is on the runway" in calls[1].text
    assert min(each.height_m for each in poses if each.phase == Phase.GO_AROUND) > 15.0


def test_the_state_alone_carries_the_traffic_on():
    airport, twin = (open_airport(load_theatre("ochre-basin"), aircraft=8) for _ in range(2))
    state = airport.new_state()
    for tick in range(12, 120 * 500, 12):
        airport.decide(state, tick)
    copy = msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=TrafficState)
    for tick in range(120 * 500, 120 * 800, 12):
        assert airport.decide(state, tick) == twin.decide(copy, tick)
    assert copy == state


def test_a_snapshot_in_which_a_parked_aeroplane_goes_around_is_refused():
    sim = Simulation.load("island-shuttle")
    stored = msgspec.msgpack.decode(sim.dump_state())
    stored["state"]["traffic"]["aeroplanes"][0]["going_around_ticks"] = 12
    with pytest.raises(InputError, match=r"traffic\.aeroplanes"):
        sim.load_state(msgspec.msgpack.encode(stored))


@pytest.mark.parametrize("name", ["LSZH.dat", "KEYW.dat", "LOWI_nonetwork.dat"])
def test_a_real_airport_is_safe(name, samples):
    seen = watch(open_airport(from_file(samples / "airports" / name), aircraft=8), 2400)
    assert (len(seen.trips), seen.faults) == (8, [])


def test_the_command_writes_the_track_and_counts_the_trips(cli, tmp_path):
    result = cli("airfield", "Cumberland", "--aircraft", 2, "--out", "out", "--json").json
    assert (result["departures"], result["arrivals"]) == (2, 0) and result["seconds"] < 900
    with (tmp_path / "out" / "track.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {each["role"] for each in rows} == {"traffic"} and rows[-1]["phase"] == "climb_out"
    assert [each["time_s"] for each in rows[:6:2]] == ["0.0", "0.2", "0.4"] and float(rows[-1]["agl_m"]) > 100
    assert cli("airfield", "cumberland", "--mode", "arrival", "--json").json["arrivals"] == 4
    assert "the choices are HIGHFIELD" in cli("airfield", "cumberland", "--icao", "KXYZ").refusal
