"""Gives each key and button its meaning for the screen that is on top, and keeps the prompts true."""

import logging
from collections.abc import Iterable

from rotorwash.app.controls.bindings import ARROWS, MENU_BUTTONS, PAD_STICK_ARROWS, Action, Meaning
from rotorwash.app.controls.devices import Felt
from rotorwash.app.controls.keyboard import Burst
from rotorwash.app.controls.kits import SHIFTS, Kit, Touch
from rotorwash.app.controls.mouse import Click
from rotorwash.app.screens.options.spelling import Spelling
from rotorwash.app.screens.sortie.playing import Playing
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.protocol.commands import Key

_log = logging.getLogger("rotorwash.game")

_REPEATS_AFTER_S, _REPEATS_EVERY_S = 0.4, 0.07
_PAUSES = {("keyboard", "escape"), ("gamepad", "start")}


class Dispatcher:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._held: dict[tuple[Kit, str], Meaning | None] = {}
        """What each meant as it went down, which is what it lets go of."""
        self._repeating: tuple[Meaning, Screen] | None = None
        self._repeat_in_s = 0.0
        self._had_focus = True

    def work(self, felt: Felt, elapsed_s: float, bursts: Iterable[Burst], has_focus: bool) -> None:
        """All that was done in one frame. Sticks are not heard while another window has the focus."""
        shell, top = self._shell, self._shell.top
        lost_focus, self._had_focus = self._had_focus and not has_focus, has_focus
        # The axes come first, so that force trim takes the stick from where it is now.
        top.hold_stick(felt.axes if has_focus else None, elapsed_s)
        self._repeat(elapsed_s)
        for burst in (*bursts, Burst([*felt.touches] if has_focus else [])):
            self._follow(burst)
        if lost_focus or felt.is_lost:
            _log.debug("lost the focus or a device")
            for kit, name in list(self._held):
                self._release(kit, name)
            if shell.screens and isinstance(shell.top, Playing):
                shell.top.pause()
        for news in felt.news if shell.screens else ():
            shell.top.game.tell(news) if isinstance(shell.top, Playing) else shell.announce(news)

    def _follow(self, burst: Burst) -> None:
        shell = self._shell
        taken = [shell.top.type(letter) for letter in burst.letters if shell.screens]
        for touch in burst.keys:
            # A key that has typed a letter means nothing else.
            has_typed = any(taken) and touch.down and touch.name not in MENU_BUTTONS["keyboard"]
            if shell.screens and not has_typed:
                self._press(touch) if touch.down else self._release(touch.kit, touch.name)
        for gesture in burst.gestures:
            if isinstance(gesture, Click):
                shell.take_in_hand(shell.controls.keyboard)
            if shell.screens:
                shell.top.point(gesture)

    def _press(self, touch: Touch) -> None:
        shell, top, (kit, name, _) = self._shell, self._shell.top, touch
        shell.take_in_hand(kit)
        self._held[kit, name] = None
        if kit.kind == "gamepad":
            if name in SHIFTS:
                return
            name = next((f"{each}+{name}" for each in SHIFTS if (kit, each) in self._held), name)
        if top.hear(kit, name) or not (meaning := self._meaning_of(kit, name)):
            return
        if meaning is Action.CONFIRM and kit.kind != "keyboard" and (field := top.field()):
            shell.push(Spelling(shell, field))
            return
        self._held[kit, touch.name], self._repeating = meaning, None
        if meaning in ARROWS and top.page():
            self._repeating, self._repeat_in_s = (meaning, top), _REPEATS_AFTER_S
        top.press(meaning)

    def _release(self, kit: Kit, name: str) -> None:
        meaning = self._held.pop((kit, name), None)
        if self._repeating and self._repeating[0] is meaning:
            self._repeating = None
        if meaning and self._shell.screens and meaning not in self._held.values():
            self._shell.top.release(meaning)

    def _meaning_of(self, kit: Kit, name: str) -> Meaning | None:
        """The menus' own buttons cannot be rebound, and in a menu they come before any binding."""
        top, bound, in_menus = self._shell.top, kit.buttons.get(name), MENU_BUTTONS[kit.kind].get(name)
        if (kit.kind, name) in _PAUSES:
            return Action.PAUSE
        if not (isinstance(top, Playing) and (cockpit := top.game.cockpit)):
            return in_menus or PAD_STICK_ARROWS.get(name) or bound
        # The flight goes on under the menu of orders, so that must not take a key that flies.
        if cockpit.orders.is_open and not isinstance(bound, Key):
            return in_menus or bound
        if kit.kind == "stick" and bound is Action.FIRE and not top.scenario.profile.pilots_stores:
            return Action.FORCE_TRIM
        return bound or (in_menus if in_menus is not Action.PAUSE else None)

    def _repeat(self, elapsed_s: float) -> None:
        """An arrow that is held in a menu. A slow frame must not pass for a long hold."""
        self._repeat_in_s -= min(elapsed_s, _REPEATS_EVERY_S)
        if self._repeating and self._repeating[1] is self._shell.top and self._repeat_in_s <= 0.0:
            self._repeat_in_s = _REPEATS_EVERY_S
            self._shell.top.press(self._repeating[0])
