"""What the player can turn to: another aircraft or loadout, or the mission's file read again."""

from collections.abc import Callable

from rotorwash.app.sortie import Sortie
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.content.techref.loadout import CLEAN, USUAL
from rotorwash.protocol.messages import PLAYER

Begin = Callable[[Scenario], Sortie]


class Hangar:
    def __init__(self, scenario: Scenario, aircraft: str | None = None) -> None:
        """`aircraft` is the one that was asked for in place of the mission's."""
        self.scenario, self._aircraft = scenario, aircraft
        self._picked = ""
        self.note = ""
        """Why an aircraft or a loadout was passed over."""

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

    def next_loadout(self, begin: Begin) -> Sortie | None:
        """Round the mission's own and the type's, passing over those that carry the same."""
        given, self.note = self.scenario.with_loadout(None), ""
        choices = {_carried(given): given}
        for name in _loadouts_of(given):
            try:
                scenario = given.with_loadout(name)
            except RotorwashError as error:
                self.note = f"It cannot carry the {name} loadout on this mission: {error}"
                continue
            choices.setdefault(_carried(scenario), scenario)
        order = list(choices)
        scenario = choices[order[(order.index(_carried(self.scenario)) + 1) % len(order)]]
        try:
            sortie = begin(scenario)
        except RotorwashError as error:
            self.note = f"It cannot fly this mission with the next loadout: {error}"
            return None
        self.scenario = scenario
        return sortie

    def reload(self, begin: Begin) -> Sortie:
        """It keeps the player's choice of aircraft and loadout. After an error nothing has changed."""
        scenario = load_scenario(self.scenario.mission.document.file, self._aircraft)
        if self._picked in scenario.catalogue.ids("aircraft"):
            scenario = scenario.with_aircraft(self._picked)
        loadout = self.scenario.hangar.players_loadout
        if loadout and loadout.casefold() in _loadouts_of(scenario):
            scenario = scenario.with_loadout(loadout)
        sortie = begin(scenario)
        self.scenario, self.note = scenario, ""
        return sortie


def _carried(scenario: Scenario) -> frozenset[tuple[str, str]]:
    return frozenset((store.pylon, store.chain.id) for store in scenario.profile.stores)


def _loadouts_of(scenario: Scenario) -> list[str]:
    return [*map(str.casefold, scenario.cast.flyers[PLAYER].equipment.loadouts), CLEAN, USUAL]
