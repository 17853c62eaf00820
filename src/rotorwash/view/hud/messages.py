"""Words over the view: cautions, the coach's prompt, passing notices, and the state of the game."""

from collections import deque

from rotorwash.content.missions.plan import Plan
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.view.hud.canvas import Node, group, move, reveal
from rotorwash.view.hud.coaching import Prompt, prompt_for
from rotorwash.view.hud.palette import CAUTION, INK, PANEL, SOLID_PANEL, WARNING, WHITE, Colour, faded
from rotorwash.view.hud.sketch import Sketch
from rotorwash.view.hud.text import KeyNames, Label, keyed_line
from rotorwash.view.hud.units import Units

# A caution that is not listed shows its own name, in amber.
_CAUTIONS: dict[Caution, tuple[str, Colour]] = {
    Caution.TERRAIN: ("TERRAIN", WARNING),
    Caution.LOW_ROTOR_SPEED: ("LOW ROTOR SPEED", WARNING),
    Caution.SINK_RATE: ("SINK RATE", WARNING),
    Caution.TOO_STEEP: ("TOO STEEP TO HOLD HEIGHT", CAUTION),
    Caution.OFF_MAP: ("OFF THE MAP", CAUTION),
}


class Badge:
    """Words on a plate that fits them. With no words it is hidden."""

    def __init__(self, parent: Node, size: float, ink: Colour = WHITE, plate: Colour = PANEL) -> None:
        self.node = group(parent)
        self._size, self._plate_colour, self._text = size, plate, ""
        self._plate = group(self.node)
        self._label = Label(self.node, (0, 0), size, colour=ink, width=420)
        self.width = 0.0
        self.node.hide()

    def set(self, text: str) -> None:
        if text == self._text:
            return
        self._text = text
        reveal(self.node, text)
        self._label.set(text)
        self.width = self._label.width + 1.4 * self._size
        self._plate.node().remove_all_children()
        Sketch().box((0, 0), self.width, 1.6 * self._size, self._plate_colour, 5).attach(self._plate)


class Cautions:
    """The most urgent few, in a column."""

    _MOST = 3

    def __init__(self, node: Node) -> None:
        self._shown = 0
        self._badges: dict[Caution, Badge] = {}
        for flag in Caution:
            text, colour = _CAUTIONS.get(flag, (str(flag.name).replace("_", " "), CAUTION))
            self._badges[flag] = Badge(node, 18, INK, colour)
            self._badges[flag].set(text)
            self._badges[flag].node.hide()

    def update(self, now: Readout, _units: Units) -> None:
        if now.cautions == self._shown:
            return
        self._shown = now.cautions
        lit = [flag for flag in Caution if flag & now.cautions][: self._MOST]
        for flag, badge in self._badges.items():
            reveal(badge.node, flag in lit)
        for row, flag in enumerate(lit):
            move(self._badges[flag].node, 0.0, -33.0 * row)


class Coach:
    """Shows the prompt for the moment, and leaves each up for long enough to read."""

    _LEAST_S = 1.5

    def __init__(self, node: Node, plan: Plan, keys: KeyNames) -> None:
        self._node, self._plan, self._keys = node, plan, keys
        self._prompt, self._age_s = Prompt.NONE, 0.0

    def update(self, now: Readout | None, elapsed_s: float) -> None:
        """With no readout, it is silent."""
        self._age_s += elapsed_s
        if now and self._prompt and self._age_s < self._LEAST_S:
            return
        prompt = prompt_for(now, self._plan) if now else Prompt.NONE
        if prompt == self._prompt:
            return
        self._prompt, self._age_s = prompt, 0.0
        self._node.node().remove_all_children()
        if prompt:
            behind = group(self._node)
            line, width = keyed_line(self._node, prompt, self._keys, 17)
            move(line, -0.5 * width, 0.0)
            Sketch().box((0, 0), width + 32, 36, faded(SOLID_PANEL, 0.78), 18).attach(behind)


class Notices:
    """The last few things that happened. Each fades after some seconds."""

    _MOST, _LIFE_S, _FADE_S = 3, 4.5, 0.6

    def __init__(self, node: Node) -> None:
        self._badges = [Badge(group(node, 0.0, 29.0 * row), 16) for row in range(self._MOST)]
        self._posted: deque[tuple[str, float]] = deque(maxlen=self._MOST)
        self._clock_s = 0.0

    def post(self, text: str) -> None:
        if self._posted and self._posted[0][0] == text:
            self._posted.popleft()
        self._posted.appendleft((text, self._clock_s + self._LIFE_S))

    def clear(self) -> None:
        self._posted.clear()

    def age(self, elapsed_s: float) -> None:
        self._clock_s += elapsed_s

    def update(self) -> None:
        for row, badge in enumerate(self._badges):
            text, until_s = self._posted[row] if row < len(self._posted) else ("", 0.0)
            left_s = until_s - self._clock_s
            badge.set(text if left_s > 0.0 else "")
            if left_s > 0.0:
                badge.node.set_alpha_scale(min(1.0, left_s / self._FADE_S))
