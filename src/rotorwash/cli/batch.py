"""`rotorwash batch`: the AI flies a mission on many seeds."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from rotorwash.base.errors import InputError
from rotorwash.base.units import GREATEST_SEED
from rotorwash.cli import options, terminal
from rotorwash.cli.trials import compile_for

if TYPE_CHECKING:
    from rotorwash.batch.ledger import Ledger
    from rotorwash.batch.pools import Opener
    from rotorwash.batch.runs import Job, Run

SOME_NOT_FLOWN = 1
_MOST_ROWS = 40


def command(
    mission: options.Mission,
    seeds: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many runs.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the results. A batch there is resumed.")],
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="K", help="Local processes: by default, one a core."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Fly on this Dask cluster.")
    ] = None,
    first_seed: Annotated[int, typer.Option(min=0, max=GREATEST_SEED - 1_000_000, metavar="N")] = 1,
    aircraft: options.Aircraft = None,
    realism: options.Realism = "standard",
    seconds: options.Seconds = None,
    as_json: options.Json = False,
) -> None:
    """Fly a mission by autopilot on many seeds, and sum up the results."""
    from rotorwash.base.files import write_file
    from rotorwash.batch import ledger as files
    from rotorwash.batch.pools import cluster_pool, local_pool
    from rotorwash.batch.report import results_csv, summary_html
    from rotorwash.batch.runs import Job
    from rotorwash.content.scenario import load_scenario

    if workers and scheduler is not None:
        raise InputError("", "--workers", "a cluster has its own; give this or --scheduler")
    scenario = load_scenario(mission, aircraft)
    job = Job(scenario.packed(), options.switches(realism), seconds)
    ledger, wanted = files.Ledger(out, job), range(first_seed, first_seed + seeds)
    if left := [each for each in wanted if each not in ledger.runs]:
        if len(left) < seeds:
            terminal.note(f"Going on: {seeds - len(left):,} of {seeds:,} runs are in {out} already.")
        if scheduler is None:
            # Once here, and not in every worker at once.
            compile_for(scenario)
        local = partial(local_pool, min(workers or os.cpu_count() or 1, len(left)))
        opener = local if scheduler is None else partial(cluster_pool, scheduler, terminal.note)
        try:
            _fly(job, left, seeds, opener, ledger)
        except KeyboardInterrupt:
            kept = sum(each in ledger.runs for each in wanted)
            terminal.note(
                f"Stopped with {kept:,} of {seeds:,} runs kept. The same command goes on from here."
            )
            raise
    runs = [ledger.runs[each] for each in wanted]
    write_file(out / files.TABLE, results_csv(runs))
    write_file(out / files.SUMMARY, summary_html(scenario, runs))
    if as_json:
        terminal.print_json({"mission": scenario.mission.id, "runs": msgspec.to_builtins(runs)})
    else:
        _show(runs)
        terminal.say(f"\nWrote {files.TABLE} and {files.SUMMARY} in {out}")
    if any(each.outcome == "error" for each in runs):
        raise typer.Exit(SOME_NOT_FLOWN)


def _fly(job: "Job", seeds: list[int], total: int, opener: "Opener", ledger: "Ledger") -> None:
    from rotorwash.batch.flying import fly_seeds

    columns = "Flying", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with (
        Progress(*columns, console=terminal.err, transient=True) as bar,
        closing(fly_seeds(job, seeds, opener)) as runs,
    ):
        task = bar.add_task("", total=total, completed=total - len(seeds))
        for run in runs:
            ledger.add(run)
            bar.advance(task)
            if run.outcome == "error":
                terminal.warn(f"seed {run.seed} was not flown: {run.reason}")
            elif not terminal.err.is_interactive:
                terminal.note(f"Seed {run.seed}: {run.outcome} ({bar.tasks[0].completed:,.0f} of {total:,})")


def _show(runs: "list[Run]") -> None:
    from rich.text import Text

    from rotorwash.batch.report import figures_of
    from rotorwash.readings import clock

    table = terminal.table("Seed", "Outcome", "Time", "Score", "Lost", "Kills", "Reason")
    for run in runs[:_MOST_ROWS]:
        outcome = Text(run.outcome, {"success": "green", "unfinished": ""}.get(run.outcome, "red"))
        figures = clock(run.seconds), *map(str, (run.score, run.aircraft_lost, run.kills))
        table.add_row(str(run.seed), outcome, *figures, Text(terminal.printable(run.reason)))
    terminal.out.print(table)
    if len(runs) > _MOST_ROWS:
        terminal.say(f"and {len(runs) - _MOST_ROWS:,} more", "dim")
    terminal.say("\n" + " · ".join(f"{name}: {value}" for name, value in figures_of(runs).items()), "bold")
