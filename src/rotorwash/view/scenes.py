"""The base of all that fills the display, and the one order in which a frame is made."""

from abc import ABC, abstractmethod
from typing import final

from rotorwash.view.display import Display


class Scene(ABC):
    """A scene only says how it changes. It has no way to draw, so it cannot draw before it has changed."""

    def __init__(self, display: Display) -> None:
        self.display = display

    def __init_subclass__(cls) -> None:
        if "play_frame" in vars(cls):
            raise TypeError(f"{cls.__name__} must override `change`, and leave `play_frame` as it is")

    @abstractmethod
    def change(self, elapsed_s: float) -> None:
        """Act on the window's events, and move the tree on by this much real time."""

    @final
    def play_frame(self, elapsed_s: float) -> None:
        """Panda3D composes the tree's matrices as it renders, so it sees every change that came before."""
        self.display.take_events()
        self.change(elapsed_s)
        self.display.base.graphics_engine.render_frame()
