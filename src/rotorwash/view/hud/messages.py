"""Words over the view: cautions, the coach's prompt, passing notices, and the state of the game."""

from collections import deque

from rotorwash.content.missions.plan import Plan
from rotorwash.protocol.frame import Readout
from rotorwash.readings import Units
from rotorwash.view.advice.cautions import Alert, alerts_for
from rotorwash.view.advice.coaching import URGENT, Prompt, prompt_for, yields_to_a_lesson
from rotorwash.view.drawing.canvas import Box, Node, box_about, cleared, group, move, reveal
from rotorwash.view.drawing.palette import INK, PANEL, SOLID_PANEL, WHITE, Colour, faded, flagged
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line


class Badge:
    """Words on a plate that fits them. With no words it is hidden."""

    def __init__(self, parent: Node, size: float, ink: Colour = WHITE, plate: Colour = PANEL) -> None:
        self.node = group(parent)
        self._size, self._plate_colour, self._text = size, plate, ""
        self._plate = group(self.node)
        self._label = Label(self.node, (0, 0), size, colour=ink, width=520)
        self.width = 0.0
        self.node.hide()

    def set(self, text: str) -> None:
        if text == self._text:
            return
        self._text = text
        reveal(self.node, text)
        if not text:
            return
        self._label.set(text)
        if (width := self._label.width + 1.4 * self._size) != self.width:
            self.width = width
            Sketch().box((0, 0), width, 1.6 * self._size, self._plate_colour, 5).attach(cleared(self._plate))

    @property
    def is_shown(self) -> bool:
        return bool(self._text)

    def box(self) -> Box:
        return box_about(self.node, self.width, 1.6 * self._size)


class Advice:
    """An alert's name on a plate of its colour, and what to do about it."""

    def __init__(self, node: Node, keys: KeyNames, size: float = 17) -> None:
        self._node, self._keys, self._size = group(node), keys, size
        self._shown: tuple[Alert, KeyNames] | None = None

    def show(self, alert: Alert | None) -> None:
        if self._shown == (alert and (alert, self._keys)):
            return
        self._shown, row = alert and (alert, dict(self._keys)), cleared(self._node)
        if not alert:
            return
        behind, height = group(row), 1.76 * self._size
        name = Label(row, (12, 0), self._size + 1, flagged(alert.name, alert.colour), INK, "left").width + 24
        line, advice = keyed_line(row, alert.advice, self._keys, min(self._size, 20))
        move(line, name + 12, 0.0)
        width = name + advice + 24
        plates = Sketch().box((0.5 * width, 0), width, height, SOLID_PANEL, 5)
        plates.box((0.5 * name, 0), name, height, alert.colour, 5).attach(behind)
        move(row, -0.5 * width, 0.0)


class Cautions:
    """The most urgent with what to do about it, and under it only the names of the next few."""

    _MOST_NAMED = 3

    def __init__(self, node: Node, keys: KeyNames) -> None:
        self._first, self._node = Advice(node, keys), group(node)
        self._shown: list[Alert] = []

    def update(self, now: Readout, units: Units) -> None:
        alerts = alerts_for(now)
        self._first.show(alerts[0]._replace(advice=units.reworded(alerts[0].advice)) if alerts else None)
        if alerts == self._shown:
            return
        self._shown = alerts
        cleared(self._node)
        if alerts:
            self._name(alerts[1:])

    def _name(self, alerts: list[Alert]) -> None:
        names = [(flagged(alert.name, alert.colour), alert.colour) for alert in alerts[: self._MOST_NAMED]]
        if unnamed := alerts[self._MOST_NAMED :]:
            names.append((f"+{len(unnamed)}", unnamed[0].colour))
        row, x = group(self._node), 0.0
        for name, colour in names:
            badge = Badge(row, 13, INK, colour)
            badge.set(name)
            move(badge.node, x + 0.5 * badge.width, 0.0)
            x += badge.width + 6
        move(row, -0.5 * (x - 6), -31.0)


class Coach:
    """Shows the prompt for the moment, and leaves it up for long enough to read if the next can wait."""

    _LEAST_S = 1.5

    def __init__(self, node: Node, plan: Plan, keys: KeyNames) -> None:
        self._node, self._plan, self._keys = node, plan, keys
        self._prompt: str = Prompt.NONE
        self._age_s, self._named = 0.0, dict(keys)

    def update(
        self,
        now: Readout | None,
        units: Units,
        elapsed_s: float,
        lesson: str | None = None,
        has_job: bool = False,
    ) -> None:
        """With no readout, it is silent. A `lesson`, even an empty one, displaces prompts about the route."""
        self._age_s += elapsed_s
        prompt: str = prompt_for(now, self._plan) if now else Prompt.NONE
        if lesson is not None and yields_to_a_lesson(prompt, has_job):
            prompt = lesson
        can_wait = now and self._prompt and self._age_s < self._LEAST_S and prompt not in URGENT
        # A lesson follows the player's own keys, so one that lingered would be wrong.
        stays = prompt == self._prompt or (can_wait and isinstance(self._prompt, Prompt))
        if stays and (not prompt or self._named == self._keys):
            return
        self._prompt, self._age_s, self._named = prompt, 0.0, dict(self._keys)
        self._node.node().remove_all_children()
        if prompt:
            behind = group(self._node)
            line, width = keyed_line(self._node, units.reworded(prompt), self._keys, 17)
            move(line, -0.5 * width, 0.0)
            Sketch().box((0, 0), width + 32, 36, faded(SOLID_PANEL, 0.78), 18).attach(behind)


class Notices:
    """The last few things that happened. Each fades after some seconds."""

    _MOST, _LIFE_S, _FADE_S = 3, 4.5, 0.6

    def __init__(self, node: Node) -> None:
        self.node = node
        self._badges = [Badge(group(node, 0.0, 29.0 * row), 16) for row in range(self._MOST)]
        self._posted: deque[tuple[str, float]] = deque(maxlen=self._MOST)
        self._clock_s = 0.0

    def post(self, text: str) -> None:
        if self._posted and self._posted[0][0] == text:
            self._posted.popleft()
        self._posted.appendleft((text, self._clock_s + self._LIFE_S))

    def clear(self) -> None:
        self._posted.clear()

    def boxes(self) -> list[Box]:
        return [badge.box() for badge in self._badges if badge.is_shown]

    def age(self, elapsed_s: float) -> None:
        self._clock_s += elapsed_s
        while self._posted and self._posted[-1][1] <= self._clock_s:
            self._posted.pop()

    def update(self) -> None:
        if not (self._posted or self._badges[0].is_shown):
            return
        for row, badge in enumerate(self._badges):
            text, until_s = self._posted[row] if row < len(self._posted) else ("", 0.0)
            badge.set(text)
            if text:
                badge.node.set_alpha_scale(min(1.0, (until_s - self._clock_s) / self._FADE_S))
