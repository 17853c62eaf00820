"""The menu over a replay, with the list of its events."""

from functools import partial
from typing import TYPE_CHECKING

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.transport import LEAD_TICKS
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import TONES
from rotorwash.base.units import TICK_S
from rotorwash.protocol.commands import Key
from rotorwash.readings import clock
from rotorwash.view.drawing.palette import MUTED
from rotorwash.view.menus.controls import Button, Choice, among
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Heading, Text, Widget
from rotorwash.view.sight import Sight

if TYPE_CHECKING:
    from rotorwash.app.screens.sortie.watching import Watching

_SIGHTS = {
    Sight.CHASE: "Chase",
    Sight.COCKPIT: "Cockpit",
    Sight.FLYBY: "Fly-by",
    Sight.TARGET: "Target",
    Sight.SENSOR: "Sensor",
    Sight.BELOW: "Below",
    Sight.TACTICAL: "Map",
}


class ReplayMenu(Screen):
    def __init__(self, shell: Shell, watching: "Watching") -> None:
        super().__init__(shell)
        self._watching = watching
        self._events: list[Widget] = [
            Button(text, partial(self._jump, tick), clock(tick * TICK_S), colour=TONES[tone], note=text)
            for tick, text, tone in watching.transport.highlights
        ]

    def page(self) -> Page:
        watching, game, keys = self._watching, self._watching.game, self.shell.keys

        def key(label: str, action: Action) -> Button:
            return Button(label, partial(watching.act, action), keys[action])

        practice = "Fly on from this moment. It is recorded anew, and counts for nothing."
        buttons = (
            Button("Go on", self.back, is_main=True),
            Button("Take the controls", watching.take_over, keys[Action.AUTOPILOT], note=practice),
            among("View", game.viewing.sight, _SIGHTS, partial(setattr, game.viewing, "sight")),
            Choice("Speed", f"×{game.clock.compression:g}", game.clock.shift),
            key("Briefing", Action.OBJECTIVES),
            key("Radio log", Action.RADIO_LOG),
            key("Keys", Action.HELP),
            Heading("Leave"),
            Button("Close the replay", partial(self.shell.swap, watching)),
            Button("Quit the game", self.shell.quit, keys[Action.QUIT]),
        )
        events = Heading("Events"), *(self._events or [Text("Nothing of note happens.", MUTED)])
        return Page(
            watching.scenario.mission.spec.title,
            f"Replay at {clock(watching.playback.tick * TICK_S)}",
            (Column(buttons, 300), Column(events, 400, "right")),
            ("{confirm} Choose", "{pause} Go on"),
        )

    def press(self, meaning: Key | Action) -> None:
        if meaning is Action.QUIT:
            self.shell.quit()
        elif meaning in (Action.AUTOPILOT, Action.OBJECTIVES, Action.RADIO_LOG, Action.HELP):
            self._watching.act(Action(meaning))
        else:
            super().press(meaning)

    def _jump(self, tick: int) -> None:
        self.back()
        self._watching.transport.jump(tick - LEAD_TICKS)
