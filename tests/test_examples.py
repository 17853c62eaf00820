import runpy
import sys
from pathlib import Path

import pytest

from rotorwash.records.rwr import read_recording

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run_example(name, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        return runpy.run_path(str(EXAMPLES / f"{name}.py"))

    return run_example


def test_the_power_curve_has_its_bucket(run):
    assert 50 <= run("power_curve")["best"].speed_kt <= 80 and Path("power_curve.png").stat().st_size > 10_000


def test_the_lqr_brings_the_full_model_to_its_target(run):
    assert run("lqr_hover")["distance_m"] < 1.0 and read_recording(Path("lqr_hover.rwr")).seconds == 20


def test_the_branches_of_a_mission_end_differently(run):
    endings = run("branch_a_mission")["endings"]
    assert (endings["nothing fails"].outcome, endings["both engines fail"].outcome) == ("success", "failure")


def test_ppo_takes_its_first_steps(run):
    pytest.importorskip("stable_baselines3", reason="PyTorch is too large to be a development tool")
    assert run("ppo_hover", "--steps", "16000")["agent"].num_timesteps >= 16_000
