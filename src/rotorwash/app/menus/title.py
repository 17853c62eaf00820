"""The first screen."""

from rotorwash.app.menus.options import Options
from rotorwash.app.menus.quick import Quick
from rotorwash.app.menus.screen import Screen
from rotorwash.career.assignment import Edition
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Button, Heading, among

_EDITIONS: dict[Edition, str] = {"3d": "3D", "2d": "2D"}


class Title(Screen):
    def page(self) -> Page:
        shell = self.shell
        note = "The view that sorties begin in. Each edition has its own pilots and saves."
        buttons = (
            Button(
                "Quick mission",
                self.opens(Quick),
                is_main=True,
                note="Any mission, or a new one made to order.",
            ),
            Heading("Game"),
            among("Edition", shell.edition, _EDITIONS, self._change_edition, note),
            Button("Settings", self.opens(Options)),
            Button("Quit", shell.quit),
        )
        return Page(
            "A helicopter mission simulator", "Rotorwash", [Column(buttons, 320)], ("{confirm} Choose",)
        )

    def back(self) -> None:
        """One press too many of the key for going back must not end the game."""

    def _change_edition(self, edition: Edition) -> None:
        self.shell.edition = edition
        self.shell.change_settings(edition=edition)
