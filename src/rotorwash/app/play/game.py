"""One sortie on the stage: how its time passes, and what the keys and the mouse do in it."""

import logging
from collections.abc import Callable

from rotorwash.app.controls.axes import Axes
from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.kits import Kit, usual_kit
from rotorwash.app.controls.mouse import Click, Drag, Gesture, Wheel
from rotorwash.app.play.clock import Clock
from rotorwash.app.play.cockpit import Cockpit
from rotorwash.app.play.mouse_stick import MouseStick
from rotorwash.app.play.sortie import Flight, Sortie
from rotorwash.app.play.viewing import Viewing
from rotorwash.protocol.commands import Key
from rotorwash.view.audio.sound import Sound
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")


class Game:
    """`say` writes a line to the terminal."""

    def __init__(
        self,
        sortie: Sortie,
        stage: Stage,
        sight: Sight,
        say: Callable[[str], None] = print,
        sound: Sound | None = None,
        mouse: Kit | None = None,
    ) -> None:
        self.sortie, self.stage, self.clock = sortie, stage, Clock()
        self.viewing, self._sound = Viewing(stage, sight, say), sound or Sound()
        self._sound.begin(stage.scenario)
        self.cockpit = (
            Cockpit(stage.scenario, sortie, self.clock, self.tell) if isinstance(sortie, Flight) else None
        )
        """None while a recording plays."""
        self._gyro = sortie.frame().feel.status
        self._mouse = MouseStick(mouse or usual_kit("mouse"))

    @property
    def _is_on_map(self) -> bool:
        return self.viewing.sight is Sight.TACTICAL

    def tell(self, news: str) -> None:
        _log.debug("%s", news)
        self.stage.hud.notices.post(news)

    def press(self, meaning: Key | Action) -> bool:
        """Returns whether the menu of orders took it."""
        if isinstance(meaning, Action):
            orders = self.cockpit and self.cockpit.orders
            if orders and (self.viewing.aim(meaning, orders) or orders.press(meaning)):
                return True
            if orders and meaning is Action.MOUSE_FLYING:
                self.tell(f"Mouse flying {'on' if self._mouse.toggle(self._is_on_map) else 'off'}")
            self.viewing.press(meaning)
            if meaning in (Action.FASTER, Action.SLOWER):
                self.clock.shift(1 if meaning is Action.FASTER else -1)
            _log.debug("%s: %s", meaning, self.viewing.sight)
        if self.cockpit:
            self.cockpit.press(meaning)
        return False

    def release(self, meaning: Key | Action) -> None:
        self.viewing.release(meaning)
        if self.cockpit:
            self.cockpit.release(meaning)

    def let_go(self) -> None:
        """Of every key, since their releases may never come."""
        self._mouse.let_go()
        for action in Action:
            self.viewing.release(action)
        if self.cockpit:
            self.cockpit.let_go()

    def point(self, gesture: Gesture) -> None:
        if isinstance(gesture, Wheel) and self._mouse.is_flying:
            self.press(key := Key.LEVER_UP if gesture.steps > 0 else Key.LEVER_DOWN)
            self.release(key)
        elif isinstance(gesture, Wheel):
            self.viewing.press(Action.ZOOM_IN if gesture.steps > 0 else Action.ZOOM_OUT)
        elif isinstance(gesture, Click | Drag):
            self.viewing.point(gesture, self.cockpit)
            _log.debug("%s", gesture)

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        if self.cockpit:
            axes = self._mouse.added_to(axes, self._is_on_map, not self.cockpit.orders.is_open)
            self.cockpit.hold_stick(axes, elapsed_s)

    def advance(self, elapsed_s: float, running: bool = True) -> None:
        """Let this much real time pass, and set the stage for the next frame."""
        stage, cockpit = self.stage, self.cockpit if running else None
        self.viewing.advance(elapsed_s)
        events = self.sortie.step(self.clock.advance(elapsed_s)) if running else []
        if cockpit:
            cockpit.advance(elapsed_s, events)
            cockpit.turn_head(self.viewing.head.right_rad)
        frame = self.sortie.frame()
        self.viewing.show_orders(cockpit.orders if cockpit else None, stage.knowledge(frame).here_m[:2])
        sight = self.viewing.sight
        if frame.feel.status != self._gyro:
            self._gyro = frame.feel.status
            self.tell(f"Cockpit gyro {self._gyro.name.lower()}")
        for event in events:
            _log.debug("tick %d: %s", event.tick, event)
        stage.follow(frame, events, elapsed_s)
        self._sound.play(frame, events, elapsed_s, stage.preferences.volumes, sight, running)
        pace = f"×{self.clock.compression}" if self.clock.compression != 1 else ""
        status = f"{'' if self.cockpit else 'REPLAY'}  {pace}".strip()
        blend = 1.0 if self.sortie.finished else self.clock.blend
        stage.show(frame, blend, elapsed_s, sight, status, coached=bool(cockpit))
        crosshair = self.viewing.crosshair if self._is_on_map else None
        has_mouse = cockpit and self._mouse.is_on(self._is_on_map) and not cockpit.orders.is_open
        stage.hud.pointers.show(
            crosshair.show() if crosshair else None, self._mouse.is_flying if has_mouse else None
        )
