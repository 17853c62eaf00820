"""The hangar's column of figures and warnings, which are worked out beside the menu."""

from collections.abc import Iterator

from rotorwash.app.screens.planning.readiness import Hovering, hovering, shortcomings
from rotorwash.app.shell.inquiry import Inquiry
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import mission_facts
from rotorwash.app.summaries.wording import in_units
from rotorwash.base.errors import RotorwashError
from rotorwash.content.editing.outfits import hindrances
from rotorwash.content.scenario import Scenario
from rotorwash.sim.analysis.hover_margin import HoverMargin
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, WARNING, WHITE
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Meter, Text, Widget

_THIN, _AMPLE = 0.05, 0.4
_MOST_WARNINGS = 3


class HangarFigures:
    def __init__(self, shell: Shell, scenario: Scenario) -> None:
        self._shell = shell
        self._trimmer = Inquiry(shell.background, Hovering.margin)
        self._surveyor = Inquiry(shell.background, shortcomings)
        self.weigh(scenario, 0)

    def weigh(self, scenario: Scenario, member: int) -> None:
        self._scenario, self._flyer = scenario, scenario.cast.flyers[member]
        self._hover, self._hindrances = hovering(scenario, member), hindrances(scenario)
        self.margin: HoverMargin | RotorwashError | None = None
        self.warnings: list[str] | RotorwashError | None = None
        """Each is None while it is being worked out."""

    def advance(self) -> None:
        self.margin = self._trimmer.ask(self._hover)
        self.warnings = None if self.margin is None else self._surveyor.ask(self._scenario)

    def widgets(self, news: str) -> list[Widget]:
        return [*self._figures(), *self._advice(news), Gap(8)]

    def _figures(self) -> Iterator[Widget]:
        units, hover, flyer = self._shell.units, self._hover, self._flyer
        limit_kg = flyer.aircraft.mass.greatest_kg
        yield Meter("Gross mass", units.mass.text(hover.mass_kg), WHITE, hover.mass_kg / limit_kg)
        yield Fact("Its limit", units.mass.text(limit_kg), MUTED)
        # The last answer stays up, greyed, so that the column does not flicker.
        asked, margin = self._trimmer.latest or (hover, None)
        if isinstance(margin, HoverMargin):
            colour = MUTED if asked != hover else WARNING if margin.spare < 0 else CAUTION
            colour = MOTION if asked == hover and margin.spare >= _THIN else colour
            yield Meter(
                "Hover margin", f"{margin.spare:+.0%}".replace("-", "−"), colour, margin.spare / _AMPLE
            )
            spare_kg = min(margin.heaviest_kg, asked.aircraft.mass.greatest_kg) - asked.mass_kg
            yield Fact(
                "Could lift" if spare_kg >= 0 else "Too heavy by", units.mass.text(abs(spare_kg)), MUTED
            )
        else:
            yield Meter("Hover margin", "None" if margin else "…", WARNING if margin else MUTED)
        air = mission_facts.temperature(self._scenario, hover.altitude_m)
        where = f"{units.height.text(hover.altitude_m)} and {air}, the mission's highest"
        yield Text(f"Power to spare out of ground effect, at {where}.", MUTED, 13)
        if carries := mission_facts.fittings(flyer, units):
            yield from (Heading("Carries"), Text(carries, MUTED, 14))

    def _advice(self, news: str) -> Iterator[Widget]:
        # Those that need no flight model are told at once.
        margin, found = self.margin, self.warnings or self._hindrances
        lines = [(news, WHITE)] if news else []
        if isinstance(margin, RotorwashError) or (margin and (margin.spare < 0.0 or margin.obstacle)):
            lines.append(("It cannot hover there at this mass. Take less fuel or fewer stores.", WARNING))
        if isinstance(found, RotorwashError):
            lines.append((f"It cannot start. {mission_facts.reasons(found)[0]}", WARNING))
        elif found:
            causes = list(dict.fromkeys(map(mission_facts.for_a_player, found)))
            lines += ((each, CAUTION) for each in causes[:_MOST_WARNINGS])
        yield from [Heading("Take note", CAUTION)] if lines else []
        for words, colour in lines:
            yield from (Text(in_units(words, self._shell.units), colour, 14), Gap(6))
