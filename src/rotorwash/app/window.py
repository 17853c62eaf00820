"""Opens the game's window, and feeds the shell from its keyboard, its mouse and any sticks."""

import logging
import time
from collections.abc import Callable
from contextlib import closing

from rotorwash.app.bindings import Action
from rotorwash.app.devices import Devices
from rotorwash.app.inputs import Inputs, Stroke
from rotorwash.app.menus.briefing import Briefing
from rotorwash.app.menus.playing import Playing
from rotorwash.app.menus.screen import Screen
from rotorwash.app.menus.title import Title
from rotorwash.app.menus.watching import Watching
from rotorwash.app.settings import load_settings
from rotorwash.app.shell import Shell
from rotorwash.career.assignment import Assignment, Edition
from rotorwash.records.recording import Recording
from rotorwash.view.display import Display
from rotorwash.view.scenes import Scene

_log = logging.getLogger("rotorwash.game")

Say = Callable[[str], None]

# Where nothing waits for the screen's refresh, these keep the game from spinning.
_SHORTEST_FRAME_S, _MENU_FRAME_S = 1.0 / 250.0, 1.0 / 60.0
# Drawing holds up the compiler, which shares Python with it.
_COMPILING_REST_S = 0.1
_REPEATS_AFTER_S, _REPEATS_EVERY_S = 0.4, 0.07
_ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)


def play(edition: Edition | None, say: Say) -> None:
    """From the title screen. These return when the player quits, and `say` where flights were kept."""
    _open(Title, say, edition=edition)


def fly(assignment: Assignment, view: Edition | None, say: Say) -> None:
    _open(lambda shell: Briefing(shell, assignment), say, view=view)


def watch(recording: Recording, view: Edition | None, say: Say) -> None:
    _open(lambda shell: Watching(shell, recording), say, view=view, warm_up=False)


def _open(
    first: Callable[[Shell], Screen],
    say: Say,
    *,
    edition: Edition | None = None,
    view: Edition | None = None,
    warm_up: bool = True,
) -> None:
    settings = load_settings()
    with Display() as display, closing(Devices()) as devices:
        inputs = Inputs(display)
        shell = Shell(display, inputs.key_names(), settings, edition or settings.edition, say)
        shell.view = view
        try:
            shell.push(first(shell))
            scene = _Window(display, inputs, devices, shell)
            scene.play_frame(0.0)
            _log.debug("ready")
            if warm_up:
                shell.workshop.warm_up()
            _run(scene, shell, inputs)
        finally:
            for entry in shell.close():
                say(entry)


def _run(scene: Scene, shell: Shell, inputs: Inputs) -> None:
    last_s = time.perf_counter()
    while shell.screens and not inputs.closed:
        shortest_s = _SHORTEST_FRAME_S if isinstance(shell.top, Playing) else _MENU_FRAME_S
        rest_s = _COMPILING_REST_S if shell.workshop.status and not isinstance(shell.top, Playing) else 0.0
        time.sleep(max(rest_s, last_s + shortest_s - time.perf_counter()))
        now_s = time.perf_counter()
        scene.play_frame(now_s - last_s)
        last_s = now_s


class _Window(Scene):
    def __init__(self, display: Display, inputs: Inputs, devices: Devices, shell: Shell) -> None:
        super().__init__(display)
        self._inputs, self._devices, self._shell = inputs, devices, shell
        self._held: tuple[Action, Screen] | None = None
        self._repeat_in_s = 0.0

    def change(self, elapsed_s: float) -> None:
        inputs, shell = self._inputs, self._shell
        top = shell.top
        felt = self._devices.read(isinstance(top, Playing) and bool(top.scenario.profile.pilots_stores))
        # The axes come first, so that force trim takes the stick from where it is now.
        top.hold_stick(felt.axes, elapsed_s)
        self._repeat(elapsed_s)
        buttons = [Stroke(each, True) for each in felt.actions] + [
            Stroke(each, False) for each in felt.released
        ]
        is_typing = any([top.type(letter) for letter in inputs.typed()])  # noqa: C419 - each must be typed.
        for stroke in (*inputs.read(), *buttons):
            # A key that has typed a letter means nothing else.
            if shell.screens and not (is_typing and stroke.meaning not in (*_ARROWS, Action.CONFIRM)):
                self._strike(stroke)
        for gesture in inputs.mouse.read():
            if shell.screens:
                shell.top.point(gesture)
        if shell.screens and isinstance(top := shell.top, Playing):
            for news in felt.news:
                top.game.tell(news)
            if inputs.lost_focus or felt.is_lost:
                _log.debug("lost the focus or a device")
                top.pause()
        shell.advance(elapsed_s)

    def _strike(self, stroke: Stroke) -> None:
        top, (meaning, down) = self._shell.top, stroke
        self._held = None
        if down and meaning in _ARROWS and top.page():
            self._held, self._repeat_in_s = (Action(meaning), top), _REPEATS_AFTER_S
        (top.press if down else top.release)(meaning)

    def _repeat(self, elapsed_s: float) -> None:
        """An arrow that is held in a menu. A slow frame must not pass for a long hold."""
        self._repeat_in_s -= min(elapsed_s, _REPEATS_EVERY_S)
        if self._held and self._held[1] is self._shell.top and self._repeat_in_s <= 0.0:
            self._repeat_in_s = _REPEATS_EVERY_S
            self._shell.top.press(self._held[0])
