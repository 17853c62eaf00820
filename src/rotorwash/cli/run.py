"""`rotorwash run`: the autopilot flies a mission, with no window."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rotorwash.cli import desktop, options, terminal
from rotorwash.cli.trials import compile_for

if TYPE_CHECKING:
    from rotorwash.content.scenario import Scenario
    from rotorwash.protocol.frame import Frame
    from rotorwash.records.recording import Recording
    from rotorwash.sim.simulation import Simulation

_SUGGESTED_FOLDER = "rotorwash-out"
_REPORT_EVERY_S = 2.0


def command(
    mission: options.Mission,
    aircraft: options.Aircraft = None,
    loadout: options.Loadout = None,
    seed: options.Seed = 1,
    realism: options.Realism = "standard",
    seconds: options.Seconds = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the debrief, recording and tracks here.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Fly a mission by autopilot, with no window."""
    from rotorwash.cli.reports import flight_report
    from rotorwash.content.scenario import load_scenario
    from rotorwash.records import folder

    switches = options.switches(realism)
    scenario = load_scenario(mission, aircraft, loadout)
    if out:
        folder.prepare_folder(out)
    recording = _fly(scenario, seed, switches, seconds)
    if out:
        with terminal.working(f"Writing to {out}"):
            folder.write_folder(out, recording)
    files = [str(out / name) for name in folder.FILES] if out else []
    if as_json:
        terminal.print_json({**flight_report.as_json(recording), "files": files})
        return

    flight_report.show(recording)
    asked = [
        mission,
        *(["--aircraft", aircraft] if aircraft else []),
        *(["--loadout", loadout] if loadout else []),
        *(["--seed", seed] if seed != 1 else []),
        *(["--realism", realism] if realism != "standard" else []),
    ]
    if out:
        terminal.say(f"Wrote {', '.join(folder.FILES)} in {out}\n")
        sortie = out / folder.RECORDING
        steps = {
            "Read it": str(out / folder.DEBRIEF),
            "Verify it": terminal.command_line("replay", sortie, "--verify"),
        }
        if not desktop.why_no_window():
            steps["Watch it"] = terminal.command_line("replay", sortie)
    else:
        limit = [] if seconds is None else ["--seconds", f"{seconds:.12g}"]
        steps = {"Save it": terminal.command_line("run", *asked, *limit, "--out", _SUGGESTED_FOLDER)}
    if not desktop.why_no_window():
        steps["Fly it"] = terminal.command_line("fly", *asked)
    else:
        moment = ("--at", int(recording.seconds / 2), "--view", "chase", "--out", "chase.png")
        steps["See it"] = terminal.command_line("shot", *asked, *moment)
    flight_report.suggest(steps)


def _fly(scenario: "Scenario", seed: int, switches: int, seconds: float | None) -> "Recording":
    from rotorwash.readings import clock
    from rotorwash.records.unattended import fly_by_autopilot

    compile_for(scenario)
    heading = f"Flying {' '.join(scenario.mission.spec.title.split())}"
    # A log gets a line now and then, and a terminal a running figure.
    pause_s = 0.1 if terminal.err.is_interactive else _REPORT_EVERY_S
    due_s = time.monotonic() + pause_s

    def show_progress(sim: "Simulation", *_: object) -> None:
        nonlocal due_s
        if time.monotonic() >= due_s:
            frame = sim.frame()
            report(f"{heading}: {clock(frame.time_s)}, {_in_hand(scenario, frame)}")
            due_s = time.monotonic() + pause_s

    with terminal.working(heading) as report:
        return fly_by_autopilot(scenario, seed, switches, seconds, show_progress).recording()


def _in_hand(scenario: "Scenario", frame: "Frame") -> str:
    from rotorwash.readings import AVIATION

    if objective := next(
        (each for each in frame.objectives if each.primary and each.standing == "open"), None
    ):
        return f"{objective.title} ({objective.detail})" if objective.detail else objective.title
    now = frame.readout()
    return f"{AVIATION.distance(now.waypoint_range_m)} to {scenario.plan.route[now.waypoint].name}"
