"""A sortie's save, without the screens."""

from recorded_battle import fought

from rotorwash.career.assignment import Assignment
from rotorwash.career.saves.sorties import moment_of, open_sortie, write_sortie
from rotorwash.records.messages import pack
from rotorwash.records.rewinding import rewound


def test_a_battle_that_is_loaded_beside_a_later_one_shares_its_model_and_none_of_its_state(tmp_path):
    recording = fought().recording
    recorder = rewound(recording, 2400)
    moment = moment_of("0" * 8, Assignment(recording.scenario), recorder, (), "quick")
    recorder.step(500)
    write_sortie(path := tmp_path / "save.rws", moment)
    later = recorder.sim.digest()
    loaded = open_sortie(path, recorder).recorder
    assert loaded.sim.scenario is recorder.sim.scenario
    assert loaded.step(500)
    assert loaded.sim.digest() == recorder.sim.digest() == later
    assert pack(loaded.recording().events) == pack(recorder.recording().events)
