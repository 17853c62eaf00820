from dataclasses import replace

import numpy as np
from recordings import crash, short_flight

from rotorwash.base.trig import TURN, wrap_angle
from rotorwash.protocol.events import MissionEnded
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.sim.simulation import Simulation


def test_between_samples_it_stays_close_to_the_flight_itself() -> None:
    recorder, frames = Recorder(sim := Simulation.load("first-light")), []
    for _ in range(400):
        recorder.step(11)
        frames.append(sim.frame())
    playback = Playback(recorder.recording())
    for flown in frames:
        playback.seek(flown.tick)
        played = playback.frame()
        assert played.aircraft.dtype == flown.aircraft.dtype
        for blend in (0.0, 1.0):
            assert np.allclose(played.pose(0, blend).position_m, flown.pose(0, blend).position_m, 0, 0.02)
            assert np.allclose(played.pose(0, blend).attitude, flown.pose(0, blend).attitude, 0, 0.003)
        assert abs(played.readout().rotor_angle_rad - flown.readout().rotor_angle_rad) < 0.02
        assert abs(played.readout().torque - flown.readout().torque) < 0.05


def test_a_turn_through_north_takes_the_short_way_whatever_the_sign_of_the_attitude() -> None:
    flight = short_flight()
    columns = dict(flight.track.columns)
    signs = np.where(np.arange(len(flight.track.ticks)) % 2, np.float32(-1), np.float32(1))[:, None]
    columns["heading_rad"] = (0.01 * signs) % np.float32(TURN)
    columns |= {f"attitude_{axis}": columns[f"attitude_{axis}"] * signs for axis in "wxyz"}
    plain, awkward = Playback(flight), Playback(replace(flight, track=flight.track._replace(columns=columns)))
    for tick in range(2000, 2100):
        plain.seek(tick)
        awkward.seek(tick)
        heading_rad = awkward.frame().readout().heading_rad
        assert 0 <= heading_rad <= TURN
        assert abs(wrap_angle(heading_rad)) < 0.011
        assert (
            abs(np.dot(awkward.frame().pose(0, 0.5).attitude, plain.frame().pose(0, 0.5).attitude)) > 0.99999
        )


def test_stepping_gives_each_event_once_and_stops_at_the_end() -> None:
    playback, events = Playback(short_flight()), []
    while not playback.finished:
        events += playback.step(0) + playback.step(100)
    assert repr(tuple(events)) == repr(short_flight().events)
    assert (playback.step(100), playback.tick) == ([], short_flight().ticks)


def test_the_outcome_shows_only_from_the_moment_that_it_was_decided() -> None:
    playback = Playback(crash())
    (ending,) = (event for event in crash().events if isinstance(event, MissionEnded))
    playback.seek(ending.tick)
    assert (playback.frame().outcome, playback.frame().reason) == ("failure", ending.reason)
    playback.seek(ending.tick - 1)
    assert (playback.frame().outcome, playback.frame().reason) == ("unfinished", "")


def test_a_recording_of_no_time_has_its_one_frame() -> None:
    sim = Simulation.load("first-light")
    playback = Playback(Recorder(sim).recording())
    assert playback.step(5) == []
    assert np.allclose(playback.frame().readout(), sim.frame().readout(), atol=1e-3)
