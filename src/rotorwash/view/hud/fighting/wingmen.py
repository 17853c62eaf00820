"""The flight's panel: what each wingman is doing, and what it has left."""

import math
from typing import NamedTuple

from rotorwash.protocol.frame import Caution
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.orders import Member
from rotorwash.view.drawing.canvas import Node, cleared, group
from rotorwash.view.drawing.palette import (
    CAUTION,
    FRIEND,
    MUTED,
    PANEL,
    WHITE,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label, size_to_fit
from rotorwash.view.hud.fighting.stores import bar, damage_colour
from rotorwash.view.hud.layout import FLIGHT_ROW, FLIGHT_WIDTH, flight_panel_height
from rotorwash.view.knowledge import Knowledge

_STEPS = 12


class _Wingman(NamedTuple):
    """Its shares are in coarse steps, so that the panel is seldom drawn again."""

    member: Member
    name: str
    fuel: float
    ammunition: float
    health: float
    is_low: bool


class FlightPanel:
    """A line for each wingman. It grows up and to the right from its node."""

    _WIDTH, _ROW, _BAR = FLIGHT_WIDTH, FLIGHT_ROW, 26.0
    _COLUMNS = (("FUEL", 178.0), ("AMMO", 210.0), ("HULL", 242.0))

    def __init__(self, node: Node) -> None:
        self._node = node
        self._shown: list[_Wingman] = []

    def update(self, known: Knowledge) -> None:
        wingmen = [_wingman(known, each) for each in known.frame.flight if each.aircraft != PLAYER]
        if wingmen == self._shown:
            return
        self._shown, node = wingmen, cleared(self._node)
        if not wingmen:
            return
        height = flight_panel_height(len(wingmen))
        behind, face = (
            group(node),
            Sketch().box((0.5 * self._WIDTH, 0.5 * height), self._WIDTH, height, PANEL, 8),
        )
        Label(node, (10, y := height - 13.0), 12, "FLIGHT", MUTED, "left")
        for title, x in self._COLUMNS:
            Label(node, (x + 0.5 * self._BAR, y), 10, title, MUTED)
        for member, name, fuel, ammunition, health, is_low in wingmen:
            y -= self._ROW
            tag = f"{member.aircraft + 1} {member.group[0]}"
            Label(node, (10, y), 12, tag, MUTED, "left")
            doing = member.doing[:1].upper() + member.doing[1:] if health else "Lost"
            for words, x, width, colour in ((name, 32, 66, FRIEND), (doing, 101, 74, WHITE)):
                size = max(size_to_fit(words, 13, width), 10.5)
                Label(node, (x, y), size, words, colour if health else MUTED, "left", width=width)
            if not health:
                continue
            bar(face, self._COLUMNS[0][1], y, self._BAR, fuel, CAUTION if is_low else WHITE)
            if member.weapons_free:
                bar(face, self._COLUMNS[1][1], y, self._BAR, ammunition, WHITE)
            else:
                Label(node, (self._COLUMNS[1][1] + 0.5 * self._BAR, y + 3), 10, "HOLD", CAUTION)
                face.box(
                    (self._COLUMNS[1][1] + 0.5 * self._BAR * ammunition, y - 5),
                    self._BAR * ammunition,
                    2,
                    WHITE,
                )
            bar(face, self._COLUMNS[2][1], y, self._BAR, health, damage_colour(1.0 - health))
        face.attach(behind)


def _wingman(known: Knowledge, member: Member) -> _Wingman:
    flyer, now = known.cast.flyers[member.aircraft], known.frame.readout(member.aircraft)
    left, full = known.ammunition(member.aircraft, with_doors=True), flyer.profile.stores
    by_mass_kg = sum(rounds * known.cast.weapons[weapon].round.carried_kg for weapon, rounds in left.items())
    full_kg = sum(store.chain.launcher.rounds * store.chain.round.carried_kg for store in full)
    shares = (
        now.fuel_kg / flyer.aircraft.mass.fuel_kg,
        by_mass_kg / full_kg if full_kg else 0.0,
        max(known.own(member.aircraft).health, 0.01) if now.alive else 0.0,
    )
    fuel, ammunition, health = (min(math.ceil(share * _STEPS) / _STEPS, 1.0) for share in shares)
    is_low = bool(now.cautions & Caution.LOW_FUEL.value)
    return _Wingman(member._replace(points_m=()), flyer.name, fuel, ammunition, health, is_low)
