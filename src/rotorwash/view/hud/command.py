"""The flight's panel, and the menu of orders."""

import math
from typing import NamedTuple

from rotorwash.protocol.frame import Caution
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.orders import Member
from rotorwash.view.hud.canvas import Node, cleared, group, move
from rotorwash.view.hud.layout import FLIGHT_ROW, FLIGHT_WIDTH, flight_panel_height
from rotorwash.view.hud.palette import CAUTION, FRIEND, INK, MUTED, PANEL, SETTING, SOLID_PANEL, WHITE, faded
from rotorwash.view.hud.sketch import Point, Sketch
from rotorwash.view.hud.stores import bar, damage_colour
from rotorwash.view.hud.text import KeyNames, Label, keyed_line
from rotorwash.view.knowledge import Knowledge

_STEPS = 12

_LINE_KEYS = ("zoom_auto", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class _Wingman(NamedTuple):
    """Its shares are in coarse steps, so that the panel is seldom drawn again."""

    member: Member
    fuel: float
    ammunition: float
    health: float
    is_low: bool


class FlightPanel:
    """A line for each wingman. It grows up and to the right from its node."""

    _WIDTH, _ROW, _BAR = FLIGHT_WIDTH, FLIGHT_ROW, 27.0
    _COLUMNS = (("FUEL", 143.0), ("AMMO", 178.0), ("HULL", 213.0))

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
            Label(node, (x + 0.5 * self._BAR, y), 11, title, MUTED)
        for member, fuel, ammunition, health, is_low in wingmen:
            y -= self._ROW
            tag = f"{member.aircraft + 1} {member.group[0]}"
            Label(node, (10, y), 14, tag, FRIEND if health else MUTED, "left")
            doing = member.doing[:1].upper() + member.doing[1:] if health else "Lost"
            Label(node, (37, y), 14, doing, WHITE if health else MUTED, "left", width=102)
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
    return _Wingman(member._replace(points_m=()), fuel, ammunition, health, is_low)


class Menu(NamedTuple):
    """Each line is a digit and its words. In the `hint`, each `{action}` is drawn as its key."""

    title: str
    lines: tuple[tuple[int, str], ...]
    chosen: int
    hint: str


class MenuPanel:
    """It grows up and to the left from its node, and the flight goes on behind it."""

    _WIDTH, _ROW, _FOOT = 214.0, 22.0, 32.0

    def __init__(self, node: Node, keys: KeyNames) -> None:
        self._node, self._keys = node, keys
        self._menu: Menu | None = None
        self._named = dict(keys)

    @property
    def is_open(self) -> bool:
        return self._menu is not None

    def show(self, menu: Menu | None) -> None:
        if menu == self._menu and self._named == self._keys:
            return
        self._menu, self._named, node = menu, dict(self._keys), cleared(self._node)
        if not menu:
            return
        middle, left = -0.5 * self._WIDTH, 12.0 - self._WIDTH
        height = self._FOOT + self._ROW * len(menu.lines) + 32.0
        behind, face = group(node), Sketch().box((middle, 0.5 * height), self._WIDTH, height, SOLID_PANEL, 8)
        Label(node, (left, height - 17), 13, menu.title.upper(), SETTING, "left", width=self._WIDTH - 24)
        for index, (digit, words) in enumerate(menu.lines):
            y = self._FOOT + self._ROW * (len(menu.lines) - index - 0.5)
            if index == menu.chosen:
                face.box((middle, y), self._WIDTH - 10, self._ROW, faded(SETTING, 0.25), 5)
            face.box((left + 8, y), 17, 17, faded(WHITE, 0.92), 3)
            name = self._keys[_LINE_KEYS[digit]]
            Label(node, (left + 8, y), 13, name if len(name) <= 2 else str(digit), INK)
            Label(node, (left + 25, y), 15, words, WHITE, "left", width=self._WIDTH - 46)
        hint, _ = keyed_line(node, menu.hint, self._keys, 13, MUTED)
        move(hint, left, 16.0)
        face.attach(behind)

    def line_at(self, place: Point) -> int | None:
        """Which line is at this place on the canvas. It is −1 for the rest of the panel."""
        x, _, y = self._node.get_pos(self._node.get_top())
        count = len(self._menu.lines) if self._menu else 0
        up = place[1] - y
        if not (
            self._menu and -self._WIDTH < place[0] - x < 0.0 < up < self._FOOT + self._ROW * count + 32.0
        ):
            return None
        row = int((up - self._FOOT) // self._ROW)
        return count - 1 - row if 0 <= row < count else -1
