"""A recorder that is stored and resumed, or made again from a recording, goes on as if it had not stopped."""

import zlib
from dataclasses import replace
from functools import cache

import msgspec
import pytest
from recorded_battle import MISSION, fought
from recordings import short_flight

from rotorwash import InputError, Simulation
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.combat import Fired
from rotorwash.protocol.commands import SetAutopilot, TakeControls
from rotorwash.records.formats.tape import store_tape
from rotorwash.records.recorder import Recorder
from rotorwash.records.resuming import resumed
from rotorwash.records.rewinding import rewound
from rotorwash.records.rwr import read_label, read_recording, write_recording
from rotorwash.records.verify import first_difference


@cache
def by_the_ai(mission, ticks=4000):
    (recorder := Recorder(Simulation.load(mission))).step(ticks)
    return recorder.recording()


FLIGHTS = {
    "keys": short_flight,
    "battle": lambda: fought().recording,
    "work": lambda: by_the_ai("dustoff"),
    "traffic": lambda: by_the_ai("island-shuttle", 7400),
}


def fly_on(recorder, like):
    """With the commands that `like` had after this tick."""
    for each in [each for each in like.commands if each.tick > recorder.sim.tick]:
        recorder.step(each.tick - recorder.sim.tick)
        recorder.step(0, [each.command])
    recorder.step(like.ticks - recorder.sim.tick)
    return recorder.recording()


def file_of(recording, folder):
    write_recording(path := folder / "sortie.rwr", recording)
    return path.read_bytes()


def reopened(recorder, change=lambda stored: stored, known=None):
    sim = Simulation.restore(recorder.sim.snapshot())
    return resumed(change(store_tape(recorder.tape(), len(sim.scenario.cast.flyers))), sim, "a.rws", known)[0]


@pytest.mark.parametrize(
    ("flight", "tick"),
    [("keys", 0), ("keys", 3590), ("keys", 3600), ("battle", 3725), ("work", 3701), ("traffic", 7250)],
)
def test_a_flight_that_is_rewound_stored_and_flown_on_gives_the_same_file(flight, tick, tmp_path):
    whole = file_of(recording := FLIGHTS[flight](), tmp_path)
    recorder = rewound(read_recording(tmp_path / "sortie.rwr"), tick)
    assert recorder.sim.tick == tick
    assert file_of(fly_on(reopened(recorder), recording), tmp_path) == whole


def test_thinning_a_few_things_at_a_time_changes_nothing(monkeypatch, tmp_path):
    recorder = rewound(fought().recording, 1200)
    at_once = file_of(recorder.recording(), tmp_path)
    monkeypatch.setattr("rotorwash.records.history.thinning._VALUES_AT_ONCE", 500)
    assert file_of(recorder.recording(), tmp_path) == at_once


def test_each_half_minute_is_soon_packed_and_a_save_meanwhile_holds_the_same_reel():
    recorder = rewound(fought().recording, 3600)
    (meanwhile,) = store_tape(recorder.tape(), len(recorder.sim.scenario.cast.flyers)).reels
    assert not recorder.tape().reels
    recorder.step(15 * 120)
    assert (recorder.tape().reels, recorder.tape().unpacked) == ((meanwhile,), ())


def test_the_ai_gives_up_the_weapons_with_the_controls_and_the_new_flight_verifies(tmp_path):
    (path := tmp_path / "farm.toml").write_text(MISSION, encoding="utf-8")
    recording = by_the_ai(path)
    shots = [each.tick for each in recording.events if isinstance(each, Fired) and each.entity == 0]
    recorder = rewound(recording, shots[0] - 60)
    recorder.step(1, [TakeControls()])
    assert not recorder.sim.frame().readout().autopilot
    events = recorder.step(600, [SetAutopilot(True)])
    assert not [each for each in events if isinstance(each, Fired) and each.entity == 0]
    assert first_difference(recorder.recording()) is None


def test_other_physics_or_a_wrong_snapshot_cannot_be_flown_on():
    recording = short_flight()
    with pytest.raises(InputError, match=r"physics version 0.*still plays"):
        rewound(replace(recording, physics_version=0), 100)
    with pytest.raises(InputError, match="another moment"):
        rewound(replace(recording, snapshots={3600: recording.snapshots[0]}), 3700)
    with pytest.raises(InputError, match="differs from its recording"):
        rewound(replace(recording, seed=4), 200)


def with_reel(**fields):
    return lambda stored: msgspec.structs.replace(
        stored, reels=(msgspec.structs.replace(*stored.reels, **fields),)
    )


def with_rest(**fields):
    def change(stored):
        rest = msgspec.msgpack.decode(b"".join(map(zlib.decompress, stored.rest))) | fields
        return msgspec.structs.replace(stored, rest=(zlib.compress(msgspec.msgpack.encode(rest)),))

    return change


@pytest.mark.parametrize(
    "change",
    [
        lambda stored: msgspec.structs.replace(stored, reels=()),
        lambda stored: msgspec.structs.replace(stored, reels=stored.reels * 2),
        with_reel(numbers=(b"junk",)),
        with_reel(numbers=()),
        with_reel(rows={"entities": 1}),
        with_reel(script=(zlib.compress(b"junk"),)),
        lambda stored: msgspec.structs.replace(stored, columns={}),
        lambda stored: msgspec.structs.replace(stored, rest=(*stored.rest[:-1], stored.rest[-1][:-5])),
        with_rest(readouts=b""),
        with_rest(tables={}),
        with_rest(scenery=(1, b"x", b"", b"")),
        with_rest(script={"commands": [], "digests": {10**9: "0" * 64}, "snapshots": {}}),
        with_rest(script={"commands": [[3600, {"command": "Sing"}]], "digests": {}, "snapshots": {}}),
        with_rest(joints=b""),
    ],
)
def test_a_tape_that_does_not_fit_its_flight_is_refused(change):
    recorder = reopened(rewound(short_flight(), 3650))
    for known in (None, recorder.tape()):
        with pytest.raises(InputError, match=r"^a\.rws: tape"):
            reopened(recorder, change, known)


def test_a_recording_keeps_the_loadout_that_was_asked_for_and_has_a_label(tmp_path):
    (recorder := Recorder(Simulation(load_scenario("gunnery-range", "ah-64a", "mixed")))).step(30)
    write_recording(path := tmp_path / "sortie.rwr", recorder.recording())
    assert read_recording(path).scenario.hangar.players_loadout == "mixed"
    assert first_difference(read_recording(path)) is None
    assert read_label(path)[:4] == (recorder.sim.scenario.mission.spec.title, "ah-64a", 30, "unfinished")
