"""Has the generator make a sortie to order."""

import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rotorwash.app.screens.planning.preview import PreviewScreen
from rotorwash.app.screens.planning.theatres import offered_theatres
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.mission_facts import first_objectives
from rotorwash.app.summaries.results import objective_widgets
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.generate.kinds import ANY, KINDS
from rotorwash.generate.levels import LEVELS
from rotorwash.generate.sortie import generate
from rotorwash.view.menus.controls import Button, Choice, among
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.plot import Plot
from rotorwash.view.menus.widgets import Gap, Heading

_SEEDS = 9999


@dataclass(frozen=True)
class _Order:
    kind: str
    theatre: str
    seed: int
    difficulty: str = "standard"
    aircraft: str | None = None

    def __call__(self) -> Scenario:
        return generate(**asdict(self), path=Path(f"{self.kind}-{self.seed}")).scenario


class MadeToOrder(PreviewScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._theatres = offered_theatres()
        self._aircraft: dict[str | None, str] = {None: "The best for it"}
        self.source = self.order = _Order(ANY, next(iter(self._theatres)), 1 + secrets.randbelow(_SEEDS))
        # The preview tells of a fault in the catalogue.
        with suppress(RotorwashError):
            self._aircraft |= {each: each.upper() for each in load_catalogue().ids("aircraft")}

    def page(self) -> Page:
        order, made = self.order, self.preview
        objectives = objective_widgets(made, first_objectives(made)) if isinstance(made, Scenario) else []

        def choice(label: str, field: str, names: dict[Any, str]) -> Choice:
            return among(label, getattr(order, field), names, partial(self._change, field))

        widgets = (
            Button("Briefing", self._go_on, is_main=True),
            Heading("The order"),
            choice("Kind", "kind", _named([ANY, *KINDS])),
            choice("Theatre", "theatre", self._theatres),
            choice("Difficulty", "difficulty", _named(list(LEVELS))),
            choice("Aircraft", "aircraft", self._aircraft),
            Choice(
                "Seed", str(order.seed), self._step_seed, note="Each seed is another sortie of this order."
            ),
            *objectives,
            Gap(6),
        )
        hints = ("{left}{right} Change", "{confirm} Choose", "{pause} Back")
        return Page("Quick mission", "Made to order", [Column(widgets, 350)], hints)

    def _change(self, field: str, value: Any) -> None:
        self.source = self.order = replace(self.order, **{field: value})
        self.preview = None
        self.show_land(None, Plot())

    def _step_seed(self, step: int) -> None:
        self._change("seed", 1 + (self.order.seed + step - 1) % _SEEDS)

    def _go_on(self) -> None:
        preview, order = self.preview, self.order
        source = (lambda: preview) if isinstance(preview, Scenario) else order
        self.brief(source, "Made to order", "No such sortie could be made", order.seed)


def _named(ids: list[str]) -> dict[str, str]:
    return {each: each.replace("-", " ").capitalize() for each in ids}
