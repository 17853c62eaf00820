"""What the screens that pick a quick mission share: its preview, and the way on to its briefing."""

from collections.abc import Callable
from functools import partial

from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.app.screens.planning.map_screen import MapScreen
from rotorwash.app.shell.inquiry import Inquiry
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import mission_facts
from rotorwash.app.summaries.plots import briefed_plot, route_plot
from rotorwash.app.summaries.wording import in_units
from rotorwash.base.errors import RotorwashError
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.crewing import crewed
from rotorwash.content.editing.routing import stops_of
from rotorwash.content.scenario import Scenario
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import MUTED, WARNING, WHITE
from rotorwash.view.drawing.text import Label, wrapped_lines
from rotorwash.view.menus.plot import Plot

Source = Callable[[], Scenario]
"""Two that are equal must make the same mission."""

_UNDER_THE_MAP, _LINES = 132.0, 3


class PreviewScreen(MapScreen):
    """It shows the mission that its `source` makes, which is made on another thread."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.source: Source | None = None
        self.preview: Scenario | RotorwashError | None = None
        self._maker: Inquiry[Source, Scenario] = Inquiry(shell.background, _made)

    def advance(self, elapsed_s: float) -> None:
        preview = self._maker.ask(self.source) if self.source else None
        if preview is not self.preview:
            self.preview = preview
            if isinstance(preview, Scenario):
                self.show_land(preview, route_plot(preview, stops_of(preview)).over(briefed_plot(preview)))
            else:
                self.show_land(None, Plot())
        super().advance(elapsed_s)

    def brief(self, source: Source, title: str, failure: str, seed: int = 1) -> None:
        self.shell.wait_for(title, failure, partial(_made, source), partial(self._brief_on, seed=seed))

    def _brief_on(self, scenario: Scenario, seed: int) -> None:
        shell = self.shell
        assignment = Assignment(scenario, seed, shell.settings.realism, Purpose("quick"))
        shell.push(Briefing(shell, crewed(assignment, shell.profile)))

    def under_the_map(self) -> tuple[float, object]:
        return _UNDER_THE_MAP, (self.preview, bool(self.source))

    def draw_under(self, node: Node, width: float) -> None:
        preview, middle = self.preview, (0.5 * width, 0.5 * self.place.height)
        if isinstance(preview, RotorwashError):
            words = "\n".join(wrapped_lines(str(preview), 16, width - 80)[:12])
            Label(node, middle, 16, words, WARNING, width=width, wrap=True)
        elif preview:
            spec = preview.mission.spec
            Label(node, (2, -22), 22, spec.title, WHITE, "left", width=width)
            forecast = mission_facts.conditions(preview, self.shell.units)
            facts = f"{mission_facts.flight_summary(preview)} · {forecast}"
            Label(node, (2, -48), 14, facts, MUTED, "left", width=width)
            lines = wrapped_lines(
                in_units(spec.briefing, self.shell.units).partition("\n\n")[0], 15, width - 20
            )
            words = "\n".join(lines[:_LINES]).rstrip() + " …" * (len(lines) > _LINES)
            Label(node, (2, -75), 15, words, WHITE, "left", width=2 * width, wrap=True)
        elif self.source:
            Label(node, middle, 16, "One moment…", MUTED)


def _made(source: Source) -> Scenario:
    """With its scenery, which is the slow part."""
    scenario = source()
    _ = scenario.scenery
    return scenario
