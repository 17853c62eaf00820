"""Frames a second, Python's time and memory in each view, in the thick of big-push.

    python -m benchmarks.frame_rate                  # offscreen
    ALSOFT_DRIVERS=null xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.frame_rate --window

The autopilot flies into the battle, and each view then shows the same seconds of it. A frame is one
`Scene.play_frame`. Python's time is the game's own step: simulation, recorder, sound and stage.
Offscreen, each frame is also read back, or the driver would not have to finish it.

Each frame stands for a fixed time, so the picture stays at full size. With `--pace` it stands for the
time that really passed, as for a player, and the 3D picture shrinks below 19.5 frames a second.
"""

import gc
import resource
import statistics
import sys
import time
from contextlib import closing

from panda3d.core import load_prc_file_data

from benchmarks import command_line
from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.names import key_names
from rotorwash.app.play.game import Game
from rotorwash.app.play.sortie import Flight
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.cli.main import OBJECTS_BETWEEN_COLLECTIONS
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.view.audio.sound import Sound
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.scenes import Scene
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

WARM_UP_FRAMES = 20
LONGEST_FRAME_S = 0.25


class Battle(Scene):
    def __init__(self, display: Display, game: Game) -> None:
        super().__init__(display)
        self._game = game
        self.pythons_ms: list[float] = []

    def change(self, elapsed_s: float) -> None:
        began_s = time.thread_time()
        self._game.advance(elapsed_s)
        self.pythons_ms.append(1000 * (time.thread_time() - began_s))


def measure(scene: Battle, frames: int, frame_s: float, keeps_pace: bool) -> str:
    walls_ms: list[float] = []
    processors_ms = []
    for _ in range(WARM_UP_FRAMES + frames):
        wall_s, processor_s = time.perf_counter(), time.process_time()
        scene.play_frame(min(walls_ms[-1] / 1000, LONGEST_FRAME_S) if keeps_pace and walls_ms else frame_s)
        if scene.display.offscreen:
            scene.display.output.get_screenshot()
        walls_ms.append(1000 * (time.perf_counter() - wall_s))
        processors_ms.append(1000 * (time.process_time() - processor_s))
    times_ms = [each[WARM_UP_FRAMES:] for each in (walls_ms, scene.pythons_ms, processors_ms)]
    wall_ms, python_ms, processor_ms = map(statistics.mean, times_ms)
    slow_ms, slow_python_ms, _ = (
        statistics.quantiles(each, n=100, method="inclusive")[-1] for each in times_ms
    )
    figures = 1000 / wall_ms, wall_ms, slow_ms, python_ms, slow_python_ms, processor_ms
    return "".join(f"{each:10.1f}" for each in figures)


def under_way(scenario: Scenario, stage: Stage, sound: Sound, sight: Sight, seed: int, seconds: int) -> Game:
    stage.restart()
    game = Game(Flight(scenario, seed), stage, sight, sound=sound)
    game.press(Action.AUTOPILOT)
    for _ in range(seconds):
        events = game.sortie.step(TICKS_PER_SECOND)
        stage.follow(game.sortie.frame(), events, 1.0)
    return game


def peak_memory_mb() -> float:
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--window", action="store_true", help="draw in a real window")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--quality", type=Quality, choices=Quality, default=Quality.LOW)
    parser.add_argument("--views", type=Sight, choices=Sight, nargs="+", default=list(Sight))
    parser.add_argument("--frames", type=int, default=400, help="for each view")
    parser.add_argument(
        "--rate", type=int, choices=(20, 30, 60), default=20, help="frames a simulated second"
    )
    parser.add_argument("--pace", action="store_true", help="go by the real time, and not by --rate")
    parser.add_argument("--mission", default="big-push")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at", type=int, default=85, help="the second of the mission to start at")
    options = parser.parse_args()

    # As the command line does for the game.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    load_prc_file_data("benchmark", "sync-video false")
    scenario = load_scenario(options.mission)
    with (
        Display(tuple(options.size), offscreen=not options.window) as display,
        closing(Sound(display)) as sound,
    ):
        stage = Stage(display, scenario, key_names(), Preferences(options.quality))
        print(f"{display.output.get_gsg().get_driver_renderer()}, {display.size[0]}x{display.size[1]}")
        print("view       frames/s   mean ms    99% ms Python ms    99% ms    CPU ms     scale")
        for sight in options.views:
            game = under_way(scenario, stage, sound, sight, options.seed, options.at)
            row = measure(Battle(display, game), options.frames, 1 / options.rate, options.pace)
            if game.sortie.finished or not game.sortie.frame().readout().alive:
                sys.exit("the flight ended while it was measured: choose another --at or --seed")
            print(f"{sight:<9}{row}{1.0 if sight is Sight.TACTICAL else stage.scale:10.2f}")
    print(f"peak memory {peak_memory_mb():.0f} MB")


if __name__ == "__main__":
    main()
