"""Measures saving, loading, seeking and taking over, late in the AI's flight of a mission.

It drives the game's own screens on an offscreen display. Times are of the processor, over all threads,
and leave out drawing the frame that follows.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import command_line
from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.rehearsal import rehearse
from rotorwash.app.play.sortie import Flight
from rotorwash.app.screens.exits import EXITS
from rotorwash.app.screens.sortie.flying import Flying
from rotorwash.app.screens.sortie.resuming import load
from rotorwash.app.screens.sortie.watching import Watching
from rotorwash.app.shell.dialogs import Wait
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.settings import Settings
from rotorwash.app.shell.shell import Shell
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.career.assignment import Assignment
from rotorwash.career.saves.sortie_files import path_for
from rotorwash.career.saves.sorties import open_sortie
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import MoveStick
from rotorwash.protocol.realism import PRESETS
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.rewinding import rewound
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.records.tape import SNAPSHOT_TICKS
from rotorwash.records.unattended import fly_by_autopilot
from rotorwash.sim.simulation import Simulation
from rotorwash.view.display import Display
from rotorwash.view.sight import Sight


def spent_ms(act: Callable[[], object]) -> float:
    began = time.process_time()
    act()
    return 1000 * (time.process_time() - began)


def report(name: str, times_ms: list[float]) -> None:
    print(
        f"{name:<48}median {statistics.median(times_ms):5.0f} ms, worst {max(times_ms):5.0f} ms", flush=True
    )


def waited(shell: Shell) -> None:
    while isinstance(shell.top, Wait):
        time.sleep(0.005)
        shell.top.advance(0.0)


def saving(shell: Shell, recording: Recording) -> None:
    """Just before a reel is finished, when there is most that is not packed yet."""
    late = recording.ticks - recording.ticks % SNAPSHOT_TICKS - TICKS_PER_SECOND
    recorder = Recorder(Simulation(recording.scenario))
    recorder.step(late - 2 * SNAPSHOT_TICKS)
    shell.push(
        flying := Flying(shell, Assignment(recording.scenario), Flight.resumed(recorder, ()), Sight.CHASE)
    )
    shell.advance(0.0)
    report("A save with no autosave before it", [spent_ms(lambda: flying.saver.save("timer"))])
    recorder.step(2 * SNAPSHOT_TICKS)
    print(f"At {late / TICKS_PER_SECOND:.0f} s of {recording.seconds:.0f} s")
    report("A save a minute after the last", [spent_ms(lambda: flying.saver.save("quick"))])
    taken_ms = []
    for _ in range(9):
        began = time.thread_time()
        flying.saver.begin("timer")
        taken_ms.append(1000 * (time.thread_time() - began))
        flying.saver.finish_writing()
    report("  of which in the game's own thread", taken_ms)
    print(f"The save: {flying.saver.autosave.stat().st_size / 1e6:.2f} MB")
    # Or the flight that the first load leaves would be written to the logbook during the rest.
    shell.top.press(Action.QUICK_LOAD)
    while shell.archive.is_writing:
        time.sleep(0.1)
    report("A quick load", [spent_ms(lambda: shell.top.press(Action.QUICK_LOAD)) for _ in range(9)])
    flying = shell.screens[1]
    flying.flight.recorder.step(0, [MoveStick(0.01, 0.0)] * (late // 2))
    report("With a stick's 60 commands a second: a save", [spent_ms(lambda: flying.saver.save("quick"))])
    report("  a quick load", [spent_ms(lambda: shell.top.press(Action.QUICK_LOAD)) for _ in range(5)])
    shell.swap(shell.screens[1])


def seeking(shell: Shell, path: Path) -> None:
    report("Opening the recording", [spent_ms(lambda: shell.push(Watching(shell, read_recording(path))))])
    watching = shell.top
    assert isinstance(watching, Watching)
    recording = watching.playback.recording
    ticks = random.Random(1).sample(range(recording.ticks), 40)
    ticks += (each.tick + 10 * TICKS_PER_SECOND for each in watching.transport.highlights[::3])

    def seek(tick: int) -> None:
        watching.transport.jump(tick)
        shell.advance(0.0)

    for watching.game.viewing.sight in (Sight.TACTICAL, Sight.CHASE):
        shell.advance(0.0)
        times_ms = [spent_ms(lambda tick=tick: seek(tick)) for tick in ticks]
        report(f"A seek, {watching.game.viewing.sight}, {len(ticks)} of them", times_ms)
    report(
        "Taking over: the flight alone", [spent_ms(lambda at=at: rewound(recording, at)) for at in ticks[:12]]
    )
    seek(recording.ticks - recording.ticks % SNAPSHOT_TICKS - 1)
    report(
        "Taking over: all, 30 s after a late snapshot",
        [spent_ms(lambda: (watching.take_over(), waited(shell)))],
    )


def from_the_title(shell: Shell) -> None:
    """In a new process, which has only rehearsed other missions, as the title screen does."""
    for mission in ("gunnery-range", "dustoff"):
        rehearse(load_scenario(mission))
    path = path_for(shell.saves, "quick")
    report("From the title: the sortie, ready to step", [spent_ms(lambda: open_sortie(path))])
    report(
        "From the title: again, with its stage built", [spent_ms(lambda: (load(shell, path), waited(shell)))]
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("mission", nargs="?", default="ridge-raid")
    parser.add_argument("--from-the-title", type=Path, metavar="HOME", help=argparse.SUPPRESS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Display((1280, 720), offscreen=True) as display:
        os.environ["ROTORWASH_HOME"] = str(options.from_the_title or name)
        shell = Shell(display, Settings(), "3d", EXITS)
        shell.push(Screen(shell))
        if options.from_the_title:
            from_the_title(shell)
            return
        recording = fly_by_autopilot(load_scenario(options.mission), 1, PRESETS["standard"]).recording()
        write_recording(path := Path(name) / "sortie.rwr", recording)
        print(f"The recording: {path.stat().st_size / 1e6:.2f} MB")
        saving(shell, recording)
        while shell.archive.is_writing:
            time.sleep(0.1)
        subprocess.run([sys.executable, "-m", "benchmarks.saving", "--from-the-title", name], check=True)
        seeking(shell, path)
        shell.close()


if __name__ == "__main__":
    main()
