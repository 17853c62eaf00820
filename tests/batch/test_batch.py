import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from command_line import environment
from recordings import first_light_with

from rotorwash import RotorwashError, Simulation, SimulationError
from rotorwash.batch import flying, pools, runs
from rotorwash.batch.flying import fly_seeds
from rotorwash.batch.pools import Pool, cluster_pool, local_pool
from rotorwash.batch.report import wilson_interval
from rotorwash.batch.runs import Job
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.realism import PRESETS

SEEDS, SECONDS = range(1, 9), 60


@pytest.fixture(scope="module")
def job():
    return Job(load_scenario("first-light").packed(), int(PRESETS["standard"]), SECONDS)


@pytest.fixture(scope="module")
def digests():
    sims = {seed: Simulation.load("first-light", seed) for seed in SEEDS}
    return {seed: (sim.step(120 * SECONDS), sim.digest())[1] for seed, sim in sims.items()}


@pytest.fixture
def in_this_process(monkeypatch):
    @contextmanager
    def threads(workers):
        with ThreadPoolExecutor(1) as executor:
            yield Pool(executor, lambda: 2)

    monkeypatch.setattr(pools, "local_pool", threads)
    return threads


def killing_midway(job, opener, victim):
    found = []
    for run in fly_seeds(job, SEEDS, opener):
        found.append(run)
        if len(found) == 2:
            os.kill(victim(), signal.SIGKILL)
    assert [each.reason for each in found] == [""] * len(SEEDS)
    return {each.seed: each.digest for each in found}


def test_local_workers_give_the_digests_of_plain_runs_though_one_is_killed(job, digests):
    before = set(multiprocessing.active_children())
    assert digests == killing_midway(
        job, partial(local_pool, 2), lambda: (set(multiprocessing.active_children()) - before).pop().pid
    )


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen(
        [*command, "--dashboard-address", "127.0.0.1:0"], env=environment(), stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_dask_cluster_gives_the_same_though_one_of_its_workers_is_killed(job, digests, tmp_path, cli):
    from distributed import Client

    file = tmp_path / "scheduler.json"
    worker = (
        "worker",
        "--scheduler-file",
        file,
        "--nthreads",
        1,
        "--no-nanny",
        "--local-directory",
        tmp_path,
    )
    with (
        started("scheduler", "--port", 0, "--scheduler-file", file),
        started(*worker) as doomed,
        started(*worker),
    ):
        with Client(scheduler_file=str(file), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        assert digests == killing_midway(job, partial(cluster_pool, address), lambda: doomed.pid)
        result = cli(
            "batch",
            "first-light",
            "--seeds",
            2,
            "--seconds",
            SECONDS,
            "--scheduler",
            address,
            "--out",
            "b",
            "--json",
        )
    assert [each["digest"] for each in result.json["runs"]] == [digests[1], digests[2]]


def test_a_scheduler_with_no_workers_and_then_its_loss_are_each_told_in_a_line(job, tmp_path):
    from distributed import Client

    file, told = tmp_path / "scheduler.json", []
    with started("scheduler", "--port", 0, "--scheduler-file", file) as scheduler:
        with Client(scheduler_file=str(file), timeout=120, set_as_default=False) as client:
            address = client.scheduler.address
        opener = partial(cluster_pool, address, lambda words: (told.append(words), scheduler.kill()))
        with pytest.raises(RotorwashError, match="the scheduler has gone"):
            list(fly_seeds(job, SEEDS, opener))
    assert len(told) == 1 and "no workers" in told[0]


def test_an_interrupted_batch_goes_on_and_ends_as_run_does(cli, in_this_process, monkeypatch):
    flown, arguments = [], ("batch", "first-light", "--seeds", 3, "--out", "b", "--json")

    def fly_one(data, seed):
        flown.append(seed)
        return runs.fly_one(data, seed)

    monkeypatch.setattr(flying, "fly_one", fly_one)
    # The page has its own test, and its plots would be most of this one.
    monkeypatch.setattr("rotorwash.batch.report.summary_html", lambda *_: "")
    whole = cli(*arguments).json["runs"]
    lines = Path("b/runs.jsonl").read_bytes().splitlines(keepends=True)
    Path("b/runs.jsonl").write_bytes(lines[0] + lines[1][:30])
    assert cli(*arguments).json["runs"] == whole and flown == [1, 2, 3, 2, 3]
    assert cli(*arguments).json["runs"] == whole and len(flown) == 5
    alone = cli("run", "first-light", "--seed", 2, "--json").json
    assert [whole[1][key] for key in ("outcome", "digest")] == [alone["outcome"], alone["digest"]]
    assert "other options" in cli(*arguments, "--realism", "easy").refusal


@pytest.mark.parametrize(
    ("error", "words"), [(SimulationError("<b>=boom"), "<b>=boom"), (BrokenExecutor(), "died")]
)
def test_a_run_that_fails_is_reported_and_the_rest_are_kept(cli, in_this_process, monkeypatch, error, words):
    def fly_one(data, seed):
        if seed == 2:
            raise error
        return runs.fly_one(data, seed)

    monkeypatch.setattr(flying, "fly_one", fly_one)
    first_light_with(Path("m.toml"), {'"First Light"': '"<script>Light"'})
    result = cli("batch", "m.toml", "--seeds", 4, "--seconds", 2, "--out", "b", "--json")
    outcomes = [each["outcome"] for each in json.loads(result.out)["runs"]]
    assert (result.status, outcomes) == (1, ["unfinished", "error", "unfinished", "unfinished"])
    assert "seed 2" in result.err and words in result.err and words in Path("b/results.csv").read_text()
    page = Path("b/summary.html").read_text()
    assert page.count("<svg") == 3 and "&lt;script&gt;Light" in page and "<b>=boom" not in page


def test_a_folder_of_other_results_is_left_alone(cli):
    Path("results.csv").write_text("mine")
    assert "would be lost" in cli("batch", "first-light", "--seeds", 1, "--out", ".").refusal
    assert Path("results.csv").read_text() == "mine"


def test_the_interval_is_wilsons():
    from scipy.stats import binomtest

    for wins, count in ((0, 5), (14, 20), (200, 200)):
        assert wilson_interval(wins, count) == pytest.approx(
            binomtest(wins, count).proportion_ci(method="wilson"), abs=1e-4
        )
