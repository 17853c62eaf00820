"""Flies the cyclic with the mouse: the pointer's distance from the middle of the window is the stick's."""

from rotorwash.app.controls.axes import Axes, Duty
from rotorwash.app.controls.kits import Kit
from rotorwash.base.scalar import within
from rotorwash.view.hud.pointers import MOUSE_CATCH


class MouseStick:
    """The map has a switch of its own, since a mouse is wanted there for clicks.

    Whenever it has been put to another use, it flies again only from the middle, so that nothing jerks.
    """

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._is_on = {False: False, True: False}
        self.is_flying = False

    def is_on(self, on_map: bool) -> bool:
        return self._is_on[on_map]

    def toggle(self, on_map: bool) -> bool:
        self._is_on[on_map] = not self._is_on[on_map]
        return self._is_on[on_map]

    def let_go(self) -> None:
        self.is_flying = False

    def added_to(self, axes: Axes | None, on_map: bool, is_free: bool) -> Axes | None:
        """It is not free while a menu is open. Its kit has no `places` while a button is held."""
        places = self._kit.places
        if not (self._is_on[on_map] and is_free and places):
            self.is_flying = False
            return axes
        self.is_flying |= max(map(abs, places)) < MOUSE_CATCH
        if not self.is_flying:
            return axes
        axes = axes or Axes(0.0, 0.0)
        forward, right, pedal_right = (
            within(asked + self._asks(duty), 1.0)
            for asked, duty in zip(axes[:3], (Duty.PITCH, Duty.ROLL, Duty.PEDALS), strict=True)
        )
        return axes._replace(forward=forward, right=right, pedal_right=pedal_right)

    def _asks(self, duty: Duty) -> float:
        axis = self._kit.axes.get(duty)
        return axis.shaped(self._kit.place_of(axis) or 0.0) if axis else 0.0
