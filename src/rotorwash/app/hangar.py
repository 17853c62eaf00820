"""Other scenarios that the player can turn to: another aircraft, or the mission's file read again."""

from collections.abc import Callable

from rotorwash.app.sortie import Sortie
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario, load_scenario

Begin = Callable[[Scenario], Sortie]


class Hangar:
    def __init__(self, scenario: Scenario, aircraft: str | None = None) -> None:
        """`aircraft` is the one that was asked for in place of the mission's."""
        self.scenario, self._aircraft = scenario, aircraft
        self._picked = ""
        self.note = ""
        """Why an aircraft was passed over."""

    def next_aircraft(self, step: int, begin: Begin) -> Sortie | None:
        """The next that can fly this mission: forwards through the catalogue for 1, and back for −1."""
        catalogue, self.note = self.scenario.catalogue, ""
        ids = catalogue.ids("aircraft")[::step]
        here = ids.index(self.scenario.aircraft_id)
        for each in ids[here + 1 :] + ids[:here]:
            try:
                sortie = begin(scenario := self.scenario.with_aircraft(each))
            except RotorwashError as error:
                self.note = f"The {catalogue.record(each).name} cannot fly this mission: {error}"
                continue
            self.scenario, self._picked = scenario, each
            return sortie
        return None

    def reload(self, begin: Begin) -> Sortie:
        """It keeps the player's choice of aircraft. After an error nothing has changed."""
        scenario = load_scenario(self.scenario.mission.document.file, self._aircraft)
        if self._picked in scenario.catalogue.ids("aircraft"):
            scenario = scenario.with_aircraft(self._picked)
        sortie = begin(scenario)
        self.scenario, self.note = scenario, ""
        return sortie
