"""Resident memory over many sorties in one window. It reads /proc, so it needs Linux.

A pilot goes from the title screen through the briefing, a short flight in both views, the debrief and its
replay, and back. Four missions take turns, so the figures of a column are alike if nothing leaks.
"""

import os
import tempfile
from pathlib import Path

from sitting import Sitting, sitting

from benchmarks import command_line
from rotorwash.app.controls.bindings import Action
from rotorwash.app.shell.shell import Shell
from rotorwash.career.roster import Identity, new_profile
from rotorwash.view.scenes import Scene

_MISSIONS = ("First Light", "Ridge Raid", "Dustoff", "Island Shuttle")


class _Frames(Scene):
    """A whole frame, since Panda3D lets go of textures only in its own tasks."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.display)
        self._shell = shell

    def change(self, elapsed_s: float) -> None:
        self._shell.advance(elapsed_s)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--sorties", type=int, default=20)
    sorties = parser.parse_args().sorties
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ROTORWASH_HOME=home, ALSOFT_DRIVERS="null")
        with sitting((320, 180), "3d") as seat:
            seat.shell.keep_profile(new_profile(Identity("Ada Finch", "Wren", "p04"), 1))
            for number in range(sorties):
                _fly(seat, mission := _MISSIONS[number % len(_MISSIONS)])
                print(f"{number + 1:3}  {mission:15} {_resident_mb():5.0f} MB", flush=True)


def _fly(seat: Sitting, mission: str) -> None:
    def draw(frames: int = 1) -> None:
        for _ in range(frames):
            _Frames(seat.shell).play_frame(0.25)

    for label in ("Quick mission", mission, "Fly"):
        seat.click(label)
        draw()
    for action in (Action.AUTOPILOT, Action.SWAP_CAMERA, Action.SWAP_VIEW):
        seat.tap(action)
        draw(3)
    seat.tap(Action.PAUSE)
    for label in ("End the sortie", "Watch the replay"):
        seat.click(label)
        draw()
    seat.tap(Action.PAUSE)
    seat.click("Close the replay", "Done")
    seat.tap(Action.PAUSE)
    draw()
    seat.shell.archive.finish_writing()


def _resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


if __name__ == "__main__":
    main()
