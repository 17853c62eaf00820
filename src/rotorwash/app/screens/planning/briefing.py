"""What is known before a sortie, and the way into it."""

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Gesture
from rotorwash.app.screens.options.realism import realism_widgets
from rotorwash.app.screens.planning.hangar import Hangar
from rotorwash.app.screens.planning.map_screen import MapScreen
from rotorwash.app.screens.planning.route import Route
from rotorwash.app.screens.sortie.flying import take_off
from rotorwash.app.shell.dialogs import Reading
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import cards, mission_facts
from rotorwash.app.summaries.plots import briefed_plot, route_plot
from rotorwash.app.summaries.results import objective_widgets
from rotorwash.app.summaries.wording import in_units
from rotorwash.career.assignment import Assignment
from rotorwash.career.rereading import reread
from rotorwash.content.editing.outfits import hindrances
from rotorwash.content.editing.routing import flying_time_s
from rotorwash.protocol.commands import Key
from rotorwash.protocol.realism import preset_name
from rotorwash.readings import clock
from rotorwash.view.drawing.canvas import Node, move
from rotorwash.view.drawing.palette import CAUTION, FRIEND, MUTED, WHITE, faded
from rotorwash.view.drawing.text import Label, keyed_line
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Heading, Text, Widget

_KEY_WIDTH, _KEY_HEIGHT, _OVER_THE_KEYS = 215.0, 21.0, 34.0
_WIDTH = 400.0
_HINTS = ("{help} All keys", "{confirm} Choose", "{pause} Back")


class Briefing(MapScreen):
    def __init__(self, shell: Shell, assignment: Assignment) -> None:
        super().__init__(shell)
        self.take(assignment)

    def take(self, assignment: Assignment) -> None:
        """In place of the one that it had."""
        scenario, chosen = assignment.scenario, assignment.chosen
        # Its scenery may have a fault, which must come out before anything has changed.
        _ = scenario.scenery
        self.assignment = assignment
        self._stops, self._keys = chosen.stops, mission_facts.essential_keys(scenario)
        plot = route_plot(scenario, chosen.stops).over(briefed_plot(scenario))
        if chosen.issued is not self.land:
            self.show_land(chosen.issued, plot)
        self.plot, self._orders = plot, self._written_orders()

    def page(self) -> Page:
        scenario, units = self.assignment.scenario, self.shell.units
        spec, length = scenario.mission.spec, units.distance(scenario.plan.length_m)
        route = (
            f"{length} · {clock(flying_time_s(scenario, self._stops))}" if scenario.plan.length_m else "None"
        )
        realism = (preset_name(self.assignment.realism) or "custom").capitalize()
        changes = (
            Button(
                "Hangar",
                self._open_hangar,
                mission_facts.flight_summary(scenario),
                note="Each member's aircraft, stores, fuel and group.",
            ),
            Button("Route", self._open_route, route, note="Add, move and delete waypoints."),
            Button("Realism", self._open_realism, realism, note="How much the aircraft helps you."),
        )
        fly = Button("Fly", lambda: take_off(self.shell, self.assignment, self), is_main=True)
        column = Column((fly, *changes[2 * self._is_set :], *self._orders), _WIDTH)
        return Page(f"Briefing · {spec.player.callsign}", spec.title, [column], _HINTS)

    def press(self, meaning: Key | Action) -> None:
        shell = self.shell
        match meaning:
            case Action.RELOAD:
                shell.attempt(
                    "The mission was not reloaded", lambda: self.take(reread(self.assignment, shell.profile))
                )
            case Action.HELP:
                shell.push(Reading(shell, cards.KEYS._replace(heading="Briefing"), Action.HELP))
            case Action.PANEL:
                self._open_realism()
            case Action.LOADOUT if not self._is_set:
                self._open_hangar()
            case Action.QUIT:
                shell.quit()
            case _:
                super().press(meaning)

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click) and self.on_the_chart(self.pointer) and not self._is_set:
            self._open_route()
        else:
            super().point_behind(gesture)

    def under_the_map(self) -> tuple[float, object]:
        rows = -(-len(self._keys) // self._key_columns)
        return _OVER_THE_KEYS + rows * _KEY_HEIGHT, (self.assignment.scenario, dict(self.shell.keys))

    def draw_under(self, node: Node, width: float) -> None:
        forecast = mission_facts.conditions(self.assignment.scenario, self.shell.units)
        Label(node, (2, -17), 15, forecast, WHITE, "left", width=width)
        rows = -(-len(self._keys) // self._key_columns)
        for index, template in enumerate(self._keys):
            line, _ = keyed_line(node, template, self.shell.keys, 13, MUTED)
            x = 2 + index // rows * width / self._key_columns
            move(line, x, -_OVER_THE_KEYS - (index % rows + 0.5) * _KEY_HEIGHT)

    @property
    def _key_columns(self) -> int:
        return max(int((2.0 * self.shell.board.canvas.half_width - _WIDTH - 70.0) / _KEY_WIDTH), 1)

    @property
    def _is_set(self) -> bool:
        """A lesson's checks are made for its own aircraft and route."""
        return self.assignment.purpose.kind == "training"

    def _open_hangar(self) -> None:
        self.shell.push(Hangar(self.shell, self.assignment, self.take))

    def _open_route(self) -> None:
        self.shell.push(Route(self.shell, self.assignment, self.take))

    def _open_realism(self) -> None:
        self.shell.push(_Realism(self.shell, self))

    def _written_orders(self) -> list[Widget]:
        scenario, words = (
            self.assignment.scenario,
            in_units(self.assignment.scenario.mission.spec.briefing, self.shell.units),
        )
        widgets: list[Widget] = [
            Text(mission_facts.for_a_player(each), CAUTION, 14) for each in hindrances(scenario)[:1]
        ]
        widgets += objective_widgets(scenario, mission_facts.first_objectives(scenario))
        widgets += (Heading("Orders"), Text(words, size=15)) if words else ()
        widgets.append(Heading("The flight"))
        for flyer in (scenario.cast.flyers[each] for each in scenario.cast.flight):
            group = "solo" if flyer.group == "SOLO" else f"group {flyer.group}"
            widgets.append(Text(f"{flyer.name}: {flyer.aircraft_id.upper()}, {group}", bullet=FRIEND))
            widgets.append(Text(mission_facts.armament(flyer) or "Unarmed", MUTED, 14, faded(MUTED, 0.0)))
        return [*widgets, Gap()]


class _Realism(Screen):
    def __init__(self, shell: Shell, briefing: Briefing) -> None:
        super().__init__(shell)
        self._briefing = briefing

    def page(self) -> Page:
        widgets = realism_widgets(self._briefing.assignment.realism, self._change)
        return Page(
            "For this sortie", "Realism", [Column(widgets, 360)], ("{left}{right} Change", "{pause} Done")
        )

    def press(self, meaning: Key | Action) -> None:
        super().press(Action.PAUSE if meaning is Action.PANEL else meaning)

    def _change(self, realism: int) -> None:
        self._briefing.assignment = self._briefing.assignment._replace(realism=realism)
