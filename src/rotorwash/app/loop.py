"""Runs the game in its window, and feeds the shell from the keyboard, the mouse and any sticks."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TypeVar

from rotorwash.app.controls.devices import Devices
from rotorwash.app.controls.file import load_controls
from rotorwash.app.controls.keyboard import Inputs
from rotorwash.app.controls.kits import Controls
from rotorwash.app.dispatch import Dispatcher
from rotorwash.app.play.rehearsal import rehearse_all
from rotorwash.app.screens.exits import EXITS
from rotorwash.app.screens.sortie.playing import Playing
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.settings import Settings, Window, load_settings
from rotorwash.app.shell.shell import Shell
from rotorwash.base.errors import RotorwashError
from rotorwash.career.assignment import Edition
from rotorwash.view.display import Display
from rotorwash.view.scenes import Scene

T = TypeVar("T")

_log = logging.getLogger("rotorwash.game")

# Where nothing waits for the screen's refresh, these keep the game from spinning.
_SHORTEST_FRAME_S, _MENU_FRAME_S = 1.0 / 250.0, 1.0 / 60.0
# Drawing holds up the compiler, which shares Python with it.
_COMPILING_REST_S = 0.1


def run_game(shell: Shell, *, warm_up: bool) -> None:
    """Returns when the player quits."""
    display = shell.display
    try:
        with closing(Devices(shell.controls)) as devices:
            inputs = Inputs(display, shell.controls.keyboard)
            scene = _GameScene(display, inputs, devices, shell)
            scene.play_frame(0.0)
            _log.debug("ready")
            if warm_up:
                shell.background.begin(partial(rehearse_all, shell.saves, shell.profile))
            _play_frames(scene, shell, inputs)
    finally:
        for entry in shell.close():
            shell.say(entry)


def open_shell(
    display: Display,
    first: Callable[[Shell], Screen],
    say: Callable[[str], None],
    edition: Edition | None = None,
    view: Edition | None = None,
) -> Shell:
    """With the player's settings and controls. A file that has a fault gives way to the defaults."""
    faults: list[tuple[str, Callable[[], object], RotorwashError]] = []

    def loaded(what: str, load: Callable[[], T], usual: T) -> T:
        try:
            return load()
        except RotorwashError as error:
            faults.append((what, load, error))
            return usual

    settings = loaded("settings", load_settings, Settings())
    if settings.window != Window():
        display.reshape(settings.window.size, settings.window.full_screen)
    shell = Shell(display, settings, edition or settings.edition, EXITS, say)
    shell.view, shell.controls = view, loaded("controls", load_controls, Controls())
    shell.name_keys()
    shell.push(first(shell))
    for fault in faults:
        shell.pass_over(*fault)
    return shell


def _play_frames(scene: Scene, shell: Shell, inputs: Inputs) -> None:
    last_s = time.perf_counter()
    while shell.screens and not inputs.closed:
        shortest_s = _SHORTEST_FRAME_S if isinstance(shell.top, Playing) else _MENU_FRAME_S
        rest_s = _COMPILING_REST_S if shell.background.status and not isinstance(shell.top, Playing) else 0.0
        time.sleep(max(rest_s, last_s + shortest_s - time.perf_counter()))
        now_s = time.perf_counter()
        scene.play_frame(now_s - last_s)
        last_s = now_s


class _GameScene(Scene):
    def __init__(self, display: Display, inputs: Inputs, devices: Devices, shell: Shell) -> None:
        super().__init__(display)
        self._inputs, self._devices, self._shell, self._dispatcher = inputs, devices, shell, Dispatcher(shell)
        shell.printed_on = inputs.printed_on
        shell.name_keys()

    def change(self, elapsed_s: float) -> None:
        inputs, shell, had_focus = self._inputs, self._shell, self._inputs.has_focus
        bursts = inputs.read()
        if inputs.has_focus and not had_focus:
            shell.name_keys()
        shell.controls.mouse.places = inputs.mouse.places()
        self._dispatcher.work(self._devices.read(), elapsed_s, bursts, inputs.has_focus)
        shell.advance(elapsed_s)
