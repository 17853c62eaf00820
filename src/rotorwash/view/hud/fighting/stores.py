"""The strip of weapons and decoys, and the panel of damage."""

from rotorwash.protocol.battle import COMPONENTS, Gunner
from rotorwash.protocol.messages import PLAYER
from rotorwash.view.drawing.canvas import Node, cleared, group, move, reveal
from rotorwash.view.drawing.palette import (
    CAUTION,
    FAINT,
    MOTION,
    MUTED,
    PANEL,
    SETTING,
    WARNING,
    WHITE,
    Colour,
    faded,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.knowledge import Knowledge, stations_of

_SPENT = faded(MUTED, 0.45)
_SEVERE = 0.6
_GUNNERS: dict[int, tuple[str, Colour]] = {
    Gunner.UNMANNED: ("no gunner", MUTED),
    Gunner.HIT: ("gunner hit", WARNING),
    Gunner.EMPTY: ("empty", CAUTION),
    Gunner.DAMAGED: ("damaged", WARNING),
    Gunner.HOLDING: ("holding", CAUTION),
    Gunner.WATCHING: ("watching", MUTED),
    Gunner.AIMING: ("aiming", SETTING),
    Gunner.BLOCKED: ("blocked", CAUTION),
    Gunner.FIRING: ("firing", MOTION),
}


def damage_colour(damage: float) -> Colour:
    return WARNING if damage >= _SEVERE else CAUTION if damage > 0.0 else MOTION


class StoresStrip:
    """A cell for each weapon, with the chosen one lit, one for each door gun, and one for the decoys."""

    HEIGHT = 52.0
    _WIDEST, _CELL, _DECOYS = 424.0, 84.0, 88.0

    def __init__(self, node: Node, known: Knowledge) -> None:
        weapons = list(known.ammunition())
        decoys = self._DECOYS if known.cast.flyers[PLAYER].equipment.dispensers else 0.0
        stores = known.cast.flyers[PLAYER].profile.stores
        doors = sorted((each.store for each in known.door_guns), key=lambda each: stores[each].place_m.x)
        cell = min(self._CELL, (self._WIDEST - decoys) / max(len(weapons) + len(doors), 1))
        width = cell * (len(weapons) + len(doors)) + decoys
        reveal(node, width)
        Sketch().box((0, 0), width + 8, self.HEIGHT, PANEL, 8).attach(node)
        lit = Sketch().box((0, 0), cell, 44, faded(SETTING, 0.22), 6).box((0, 0), cell, 44, SETTING, 6, 1.6)
        self._lit = lit.attach(node)
        self._cells: dict[int, tuple[float, Label]] = {}
        for index, weapon in enumerate(weapons):
            x = (index + 0.5) * cell - 0.5 * width
            Label(node, (x, 11), 13, known.cast.weapons[weapon].weapon.label, MUTED, width=cell - 4)
            self._cells[weapon] = x, Label(node, (x, -8), 20)
        self._doors: dict[int, tuple[Label, Label]] = {}
        self._shown: tuple[object, ...] = ()
        for index, store in enumerate(doors, len(weapons)):
            x, across_m = (index + 0.5) * cell - 0.5 * width, stores[store].place_m.x
            side = "LEFT" if across_m < -0.3 else "RIGHT" if across_m > 0.3 else "REAR"
            Label(node, (x, 16), 11, f"{side} GUN", MUTED, width=cell - 4)
            self._doors[store] = Label(node, (x, 1), 17), Label(node, (x, -15), 12, width=cell - 4)
        corner = group(node, 0.5 * width - decoys, 0.0)
        reveal(corner, decoys)
        for name, y in (("FLARES", 10), ("CHAFF", -10)):
            Label(corner, (12, y), 12, name, MUTED, "left")
        self._decoys = [Label(corner, (decoys - 6, y), 16, align="right") for y in (10, -10)]

    def update(self, known: Knowledge) -> None:
        own = known.gunnery
        if (
            shown := (stations_of(known.frame.battle).get(PLAYER), own.weapon, own.flares, own.chaff)
        ) == self._shown:
            return
        self._shown = shown
        reveal(self._lit, own.weapon in self._cells)
        for weapon, rounds in known.ammunition().items():
            x, figure = self._cells[weapon]
            figure.set(f"{rounds:,}", WHITE if rounds else _SPENT)
            if weapon == own.weapon:
                move(self._lit, x, 0.0)
        for gun in known.door_guns:
            figure, state = self._doors[gun.store]
            figure.set(f"{gun.rounds:,}", WHITE if gun.rounds else _SPENT)
            state.set(*_GUNNERS[gun.gunner])
        for figure, left in zip(self._decoys, (own.flares, own.chaff), strict=True):
            figure.set(str(left), WHITE if left else _SPENT)


class DamagePanel:
    """Each component that is harmed, with what is left of it, and the crew. It is hidden while all is whole.

    It grows up and to the left from its node.
    """

    _WIDTH, _ROW, _BAR = 150.0, 17.0, 42.0

    def __init__(self, node: Node) -> None:
        self._node = node
        self._shown: tuple[object, ...] = ()
        self.height = 0.0

    def update(self, known: Knowledge) -> None:
        own = known.gunnery
        harmed = [(name, round(harm, 2)) for name in COMPONENTS if (harm := getattr(own, name)) >= 0.005]
        if (shown := (harmed, own.fit, own.wounded, own.killed)) == self._shown:
            return
        self._shown, self.height = shown, 0.0
        node, left = cleared(self._node), 10.0 - self._WIDTH
        if not (harmed or own.wounded or own.killed):
            return
        crew = [(own.fit, "fit", MUTED), (own.wounded, "wounded", CAUTION), (own.killed, "killed", WARNING)]
        crew = [line for line in crew if line[0]]
        self.height = height = self._ROW * (len(harmed) + len(crew)) + 32.0
        behind, face = (
            group(node),
            Sketch().box((-0.5 * self._WIDTH, 0.5 * height), self._WIDTH, height, PANEL, 8),
        )
        Label(node, (left, y := height - 14.0), 12, "DAMAGE", MUTED, "left")
        for name, harm in harmed:
            y, colour = y - self._ROW, damage_colour(harm)
            Label(node, (left, y), 14, name.replace("_", " ").capitalize(), colour, "left")
            if harm >= 1.0:
                Label(node, (-10, y), 13, "LOST", colour, "right")
            else:
                bar(face, -10.0 - self._BAR, y, self._BAR, 1.0 - harm, colour)
        for count, state, colour in crew:
            y -= self._ROW
            Label(node, (left, y), 14, f"Crew {state}", colour, "left")
            Label(node, (-10, y), 14, str(count), colour, "right")
        face.attach(behind)


def bar(face: Sketch, left: float, y: float, width: float, share: float, colour: Colour) -> None:
    face.box((left + 0.5 * width, y), width, 6, FAINT)
    if share > 0.0:
        face.box((left + 0.5 * width * share, y), width * share, 6, colour)
