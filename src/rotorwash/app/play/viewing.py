"""Which view is shown, and what the keys and the mouse do to it."""

from collections.abc import Callable

from rotorwash.app.controls.bindings import ARROWS, Action
from rotorwash.app.controls.mouse import Click, Drag
from rotorwash.app.play.clipboard import copy_to_clipboard, position_toml
from rotorwash.app.play.cockpit import Cockpit
from rotorwash.app.play.crosshair import Crosshair
from rotorwash.app.play.head import TURNS, Head
from rotorwash.app.play.orders import OrderMenu
from rotorwash.protocol.commands import Key
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.sight import AHEAD, Gaze, Overlay, Sight
from rotorwash.view.stage import Stage

_CAMERAS = {
    Action.SENSOR: Sight.SENSOR,
    Action.LOOK_DOWN: Sight.BELOW,
    Action.FLYBY: Sight.FLYBY,
    Action.TARGET_CAMERA: Sight.TARGET,
}
_NEXT_OVERLAY = {Overlay.FULL: Overlay.LIGHT, Overlay.LIGHT: Overlay.OFF, Overlay.OFF: Overlay.FULL}


class Viewing:
    def __init__(self, stage: Stage, sight: Sight, say: Callable[[str], None]) -> None:
        self._stage, self.sight, self._say = stage, sight, say
        self._was_plotting = False
        self._after_plotting = sight
        self.crosshair: Crosshair | None = None
        self._camera = Sight.CHASE if sight is Sight.TACTICAL else sight
        self._before = sight
        """What a camera's own key goes back to."""
        self._heads = {Sight.COCKPIT: Head(goes_round=False), Sight.CHASE: Head(goes_round=True)}

    @property
    def head(self) -> Gaze:
        """The pilot's, which stays where it was left in other views."""
        return self._heads[Sight.COCKPIT].gaze

    def advance(self, elapsed_s: float) -> None:
        head = self._heads.get(self.sight)
        if head:
            head.advance(elapsed_s)
        if self.crosshair:
            self.crosshair.advance(elapsed_s)
        self._stage.gaze = head.gaze if head else AHEAD

    def release(self, meaning: Key | Action) -> None:
        if isinstance(meaning, Action):
            for head in self._heads.values():
                head.release(meaning)
            if self.crosshair:
                self.crosshair.release(meaning)

    def aim(self, action: Action, orders: OrderMenu) -> bool:
        """Returns whether the crosshair took the key."""
        if not (self.crosshair and orders.is_aiming and action in (*ARROWS, Action.CONFIRM)):
            return False
        if action is Action.CONFIRM:
            orders.click(self.crosshair.place_m)
        self.crosshair.press(action)
        return True

    def press(self, action: Action) -> None:
        stage, head = self._stage, self._heads.get(self.sight)
        match action:
            case Action.SWAP_VIEW:
                self.sight = self._camera if self.sight is Sight.TACTICAL else Sight.TACTICAL
            case Action.SWAP_CAMERA:
                if self.sight not in _CAMERAS.values():
                    self._camera = Sight.CHASE if self._camera is Sight.COCKPIT else Sight.COCKPIT
                self.sight = self._camera
            case _ if _CAMERAS.get(action) is self.sight:
                self.sight = self._before
            case _ if action in _CAMERAS:
                self._before = self._before if self.sight in _CAMERAS.values() else self.sight
                self.sight = _CAMERAS[action]
            case _ if head and action in TURNS:
                head.press(action)
            case Action.HEAD_CENTRE if head:
                head.centre()
            case Action.OVERLAY:
                stage.overlay = _NEXT_OVERLAY[stage.overlay]
            case Action.NIGHT_VISION:
                stage.night_vision = not stage.has_goggles_down
            case Action.ZOOM_IN | Action.ZOOM_OUT if self.sight is Sight.TACTICAL:
                self._stage.map.zoom(1 if action is Action.ZOOM_IN else -1)
            case Action.ZOOM_AUTO:
                self._stage.map.zoom(None)
            case Action.GRAPH:
                self._stage.shows_graph = not self._stage.shows_graph

    def point(self, gesture: Click | Drag, cockpit: Cockpit | None) -> None:
        """`cockpit` is None while the flight can take no command."""
        stage, is_on_map = self._stage, self.sight is Sight.TACTICAL
        if isinstance(gesture, Drag):
            if is_on_map:
                stage.map.pan(*gesture)
            elif head := self._heads.get(self.sight):
                head.drag(*gesture)
            return
        across, up, button = gesture
        if cockpit and cockpit.orders.is_open and (line := stage.hud.menu_line_at(across, up)) is not None:
            cockpit.orders.choose(line)
        elif is_on_map and button == "shift":
            self._give_position(stage.map.at(across, up)[0])
        elif is_on_map and cockpit:
            cockpit.click_map(*stage.map.at(across, up), for_orders=button == "right")

    def show_orders(self, orders: OrderMenu | None, here_m: Point) -> None:
        is_plotting = bool(orders and orders.is_plotting)
        if is_plotting and not self._was_plotting:
            self._after_plotting, self.sight = self.sight, Sight.TACTICAL
        elif self._was_plotting and not is_plotting and self.sight is Sight.TACTICAL:
            self.sight = self._after_plotting
        is_aiming = bool(orders and orders.is_aiming)
        if orders and is_aiming and not self.crosshair:
            self.crosshair = Crosshair(self._stage.map, orders.points_m[-1] if orders.points_m else here_m)
        elif self.crosshair and not is_aiming:
            self.crosshair.close()
            self.crosshair = None
        self._was_plotting = is_plotting
        self._stage.hud.menu.show(orders.menu() if orders else None)
        self._stage.map.plans.points_m = orders.points_m if orders else ()

    def _give_position(self, place_m: Point) -> None:
        toml = position_toml(place_m)
        self._say(toml)
        copied = "  (copied)" if copy_to_clipboard(toml) else ""
        self._stage.hud.notices.post(toml.replace("\n", ",  ") + copied)
