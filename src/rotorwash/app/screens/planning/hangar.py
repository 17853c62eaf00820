"""Fits out each member of the player's flight. Allies and enemies are the author's, and are not here."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Drag, Gesture, Wheel
from rotorwash.app.screens.planning.hangar_figures import HangarFigures
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import mission_facts
from rotorwash.base.errors import RotorwashError
from rotorwash.career.assignment import Assignment
from rotorwash.content.editing.outfits import LEAST_FUEL, Outfit, most_fuel, outfits_of
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.terms import Group
from rotorwash.content.techref.forces import Pylon
from rotorwash.content.techref.loadout import CLEAN, USUAL
from rotorwash.protocol.commands import Key
from rotorwash.view.drawing.palette import MUTED, SETTING
from rotorwash.view.menus.controls import Button, Choice, Slider, among
from rotorwash.view.menus.page import MARGIN, Column, Page
from rotorwash.view.menus.widgets import Gap, Heading, Widget
from rotorwash.view.turntable.motion import Area

_LEFT, _RIGHT = 330.0, 250.0
_GROUPS: dict[Group, str] = {"A": "A", "B": "B", "SOLO": "Solo"}
_DRAG_RAD, _ZOOM, _SWING_RAD = 2.5, 1.15, 0.3


class Hangar(Screen):
    """`keep` is given each new assignment."""

    def __init__(self, shell: Shell, assignment: Assignment, keep: Callable[[Assignment], object]) -> None:
        super().__init__(shell)
        self.assignment, self._keep, self._choices = assignment, keep, assignment.chosen
        self._authors, self._member, self._news = outfits_of(self._choices.issued), 0, ""
        self.weighing = HangarFigures(shell, assignment.scenario)
        self._exhibited: object = None

    @property
    def _flyer(self) -> Flyer:
        return self.assignment.scenario.cast.flyers[self._member]

    @property
    def _outfit(self) -> Outfit:
        return self._choices.outfits[self._member]

    def page(self) -> Page:
        flyer, outfit, scenario = self._flyer, self._outfit, self.assignment.scenario
        members = {each: scenario.cast.flyers[each].name for each in scenario.cast.flight}
        types = {each: each.upper() for each in scenario.catalogue.ids("aircraft")}
        fuel = f"{self.shell.units.mass.text(flyer.profile.fuel_kg)} of fuel."
        is_changed = outfit != self._authors[self._member]
        choices = (
            among(
                "Member",
                self._member,
                members,
                self._show,
                "Each aircraft of your flight is fitted out separately.",
            ),
            Choice("Aircraft", types[outfit.aircraft], partial(self._step_aircraft, list(types))),
            Slider("Fuel", outfit.fuel, self._set_fuel, steps=20, note=fuel),
            among("Group", outfit.group, _GROUPS, self._set_group, "One order can go to a whole group."),
            *self._stores(),
            Gap(),
            Button("Reset", partial(self._change, self._authors[self._member]) if is_changed else None),
            Button("Done", self.back),
        )
        columns = Column(choices, _LEFT), Column(self.weighing.widgets(self._news), _RIGHT, "right")
        hints = ("{left}{right} Change", "{pause} Done")
        return Page(f"Hangar · {flyer.name}", flyer.aircraft.name, columns, hints)

    def advance(self, elapsed_s: float) -> None:
        shell, flyer, scenario = self.shell, self._flyer, self.assignment.scenario
        across = 2.0 * shell.board.canvas.half_width
        shell.hall.area = Area((MARGIN + _LEFT) / across, 1.0 - (MARGIN + _RIGHT) / across, 0.1, 0.86)
        if self._exhibited != (exhibit := (shell.hall, flyer.aircraft, flyer.profile.stores)):
            self._exhibited = exhibit
            shell.exhibit(scenario.catalogue, flyer.aircraft, flyer.profile.stores)
        self.weighing.advance()

    def close(self) -> None:
        self.shell.hall.orbit.reset()

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.LOADOUT:
                self._step_loadout(1)
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.shell.hall.orbit.zoom(_ZOOM if meaning is Action.ZOOM_IN else 1.0 / _ZOOM)
            case Action.HEAD_LEFT | Action.HEAD_RIGHT:
                self.shell.hall.orbit.swing(_SWING_RAD if meaning is Action.HEAD_RIGHT else -_SWING_RAD, 0.0)
            case _:
                super().press(meaning)

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Drag):
            self.shell.hall.orbit.swing(-_DRAG_RAD * gesture.across, -0.5 * _DRAG_RAD * gesture.up)
        elif isinstance(gesture, Wheel):
            self.shell.hall.orbit.zoom(_ZOOM**gesture.steps)

    def _stores(self) -> Iterator[Widget]:
        flyer = self._flyer
        if flyer.equipment.pylons:
            yield Heading("Stores")
            name = self._loadout_name() or "custom"
            yield Choice("Loadout", name.capitalize(), self._step_loadout, note=mission_facts.armament(flyer))
        chains = {each.pylon: each.chain for each in flyer.profile.stores}
        for pylon in flyer.equipment.pylons:
            chain, step = chains.get(pylon.name), partial(self._step_pylon, pylon)
            words = f"{chain.weapon.label} ×{chain.launcher.rounds:,}" if chain else "Empty"
            note = f"{chain.weapon.name}{', on each side' * pylon.paired}." if chain else ""
            yield Choice(pylon.name.capitalize(), words, step, SETTING if chain else MUTED, note=note)

    def _show(self, member: int) -> None:
        self._member, self._news = member, ""
        self.weighing.weigh(self.assignment.scenario, member)

    def _change(self, *outfits: Outfit) -> None:
        """To the first of these that can be flown, with less fuel if need be."""
        member, was, refusal = self._member, self._choices.outfits, ""
        for outfit in outfits:
            try:
                fuel = outfit.fuel
                if outfit._replace(group="A") != self._authors[member]._replace(group="A"):
                    fuel = min(fuel, most_fuel(self.assignment.scenario, member, outfit))
                fitted = (*was[:member], outfit._replace(fuel=fuel), *was[member + 1 :])
                self.assignment = self.assignment.choosing(self._choices._replace(outfits=fitted))
            except RotorwashError as error:
                what = f"The {outfit.aircraft.upper()}" if outfit.aircraft != was[member].aircraft else "That"
                refusal = refusal or f"{what} is refused. {mission_facts.reasons(error)[0]}"
                continue
            self._choices = self.assignment.chosen
            self._keep(self.assignment)
            self._show(member)
            cut = (
                f"Its greatest mass leaves room for only {fuel:.0%} of its fuel."
                if fuel < outfit.fuel
                else ""
            )
            refusal = f"{refusal} {cut}".strip()
            break
        self._news = refusal

    def _set_fuel(self, share: float) -> None:
        self._change(self._outfit._replace(fuel=max(share, LEAST_FUEL)))

    def _set_group(self, group: Group) -> None:
        self._change(self._outfit._replace(group=group))

    def _step_aircraft(self, types: Sequence[str], step: int) -> None:
        """The author's type comes back as the author armed it."""
        own, authors = self._outfit, self._authors[self._member]
        others = (
            authors._replace(group=own.group)
            if each == authors.aircraft
            else own._replace(aircraft=each, loadout=USUAL, fuel=authors.fuel)
            for each in _after(types, own.aircraft, step)
        )
        self._change(*others)

    def _step_loadout(self, step: int) -> None:
        names = [*self._flyer.equipment.loadouts, CLEAN]
        self._change(
            *(self._outfit._replace(loadout=each) for each in _after(names, self._loadout_name(), step))
        )

    def _step_pylon(self, pylon: Pylon, step: int) -> None:
        hung = self._hung()
        loadouts = (
            {name: weapon for name, weapon in (hung | {pylon.name.casefold(): each}).items() if weapon}
            for each in _after([*pylon.takes, ""], hung.get(pylon.name.casefold(), ""), step)
        )
        self._change(*(self._outfit._replace(loadout=each) for each in loadouts))

    def _hung(self) -> dict[str, str]:
        return {each.pylon.casefold(): each.chain.id for each in self._flyer.profile.stores}

    def _loadout_name(self) -> str:
        """Of the type's loadout that it has, however it came by it."""
        hung, named = self._hung(), {**self._flyer.equipment.loadouts, CLEAN: {}}
        alike = [name for name, each in named.items() if hung == {k.casefold(): v for k, v in each.items()}]
        return next((each for each in alike if each == self._outfit.loadout), next(iter(alike), ""))


def _after(names: Sequence[str], name: str, step: int) -> list[str]:
    """The others, in the order that stepping that way comes to them."""
    order = list(names)[::step]
    at = order.index(name) if name in order else -1
    return order[at + 1 :] + order[: max(at, 0)]
