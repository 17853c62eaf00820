from pathlib import Path

import numpy as np
import pytest
from recordings import SCRIPT, SCRIPT_TICKS, scripted, short_flight

from rotorwash.protocol.commands import SetControls
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import write_recording
from rotorwash.records.verify import first_difference
from rotorwash.sim.simulation import Simulation


@pytest.mark.parametrize("stride", [1, 7, 24, 1000])
def test_the_file_has_the_same_bytes_however_ticks_are_grouped(stride: int, tmp_path: Path) -> None:
    write_recording(tmp_path / "whole.rwr", short_flight())
    write_recording(tmp_path / "grouped.rwr", scripted(set(range(0, SCRIPT_TICKS, stride))))
    assert (tmp_path / "grouped.rwr").read_bytes() == (tmp_path / "whole.rwr").read_bytes()


def test_recording_changes_nothing_in_the_flight() -> None:
    sim, events = Simulation.load("first-light", seed=3), []
    for start, end in zip(SCRIPT, [*list(SCRIPT)[1:], SCRIPT_TICKS], strict=True):
        events += sim.step(end - start, SCRIPT[start])
    assert short_flight().digest == sim.digest()
    assert repr(short_flight().events) == repr(tuple(events))


def test_each_step_returns_its_own_events_and_recording_can_go_on_after_a_look() -> None:
    recorder = Recorder(Simulation.load("first-light"))
    events = recorder.step(1001)
    early = recorder.recording()
    events += recorder.step(1000, [SetControls(2.0, 0.0, 0.0, 0.0)])
    assert recorder.recording().events == tuple(events) != early.events
    assert early.track.ticks[-2:].tolist() == [984, 1001]
    assert 1001 not in recorder.recording().track.ticks


def test_a_flight_goes_on_from_any_snapshot_to_the_recorded_digests() -> None:
    recording = short_flight()
    assert list(recording.snapshots) == [0, 3600]
    sim = Simulation(recording.scenario, recording.seed, recording.ai_pilot)
    sim.load_state(recording.snapshots[3600])
    sim.step(240)
    assert sim.digest() == recording.digests[3840]


def test_an_agents_numpy_numbers_are_recorded_and_verify() -> None:
    recorder = Recorder(Simulation.load("first-light", ai_pilot=False))
    for action in np.random.default_rng(1).uniform(0.0, 0.3, (20, 4)).astype(np.float32):
        recorder.step(5, [SetControls(*action, aircraft=np.int64(0))])
    assert len(recorder.recording().commands) == 20
    assert first_difference(recorder.recording()) is None


@pytest.mark.parametrize("wrong", [SetControls("full", 0, 0, 0), "up", object()])
def test_what_is_no_command_is_an_error_and_leaves_the_recording_whole(wrong: object) -> None:
    recorder = Recorder(Simulation.load("first-light"))
    with pytest.raises(TypeError, match="is not a command"):
        recorder.step(10, [SetControls(0.5, 0.0, 0.0, 0.0), wrong])
    assert (recorder.sim.tick, recorder.recording().commands) == (0, ())


def test_a_flight_that_has_begun_cannot_be_recorded() -> None:
    sim = Simulation.load("first-light")
    sim.step(5)
    with pytest.raises(ValueError, match="tick 5"):
        Recorder(sim)
