"""The panel of a lesson: the step in hand, what it checks, how far it has got, and a hint under it."""

import math

from rotorwash.base.scalar import clamp
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.places import Area
from rotorwash.content.missions.steps import Band, Step
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame, Readout
from rotorwash.protocol.lesson_checks import reading_of
from rotorwash.readings import Units, compass
from rotorwash.view.advice.tutor import step_in_hand
from rotorwash.view.drawing.canvas import Node, cleared, group, move, reveal, stretch
from rotorwash.view.drawing.palette import (
    CAUTION,
    FAINT,
    INK,
    MOTION,
    MUTED,
    SETTING,
    SOLID_PANEL,
    WHITE,
    faded,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line
from rotorwash.view.hud.layout import LESSON_WIDTH

_HALF, _PAD = 0.5 * LESSON_WIDTH, 14.0
_INNER = LESSON_WIDTH - 2.0 * _PAD
_HEAD, _LINE, _GAUGES, _FOOT, _HINT = 30.0, 23.0, 40.0, 22.0, 38.0
_WORDS = 16.0
_PRAISE_S = 3.0
_GAUGES_IN_A_ROW, _BETWEEN = 3, 16.0
_NAMES = {
    "height_m": "HEIGHT",
    "airspeed_mps": "AIRSPEED",
    "ground_speed_mps": "SPEED",
    "climb_mps": "CLIMB",
    "heading_rad": "HEADING",
    "rotor": "ROTOR",
    "lever": "LEVER",
}


class _Gauge:
    """A needle on a track whose middle is green. The scale closes up towards the ends, so it always moves."""

    def __init__(self, node: Node, width: float, subject: Band | Area, units: Units) -> None:
        self._subject, self._half = subject, 0.5 * width
        name = (
            "DISTANCE" if isinstance(subject, Area) else f"{_NAMES[subject.gauge]}  {_span(subject, units)}"
        )
        Label(node, (-self._half, 0), 11, name, MUTED, "left")
        self._figure = Label(node, (self._half, 0), 13, "", WHITE, "right")
        track = Sketch().box((0, -16), width, 6, FAINT, 3)
        track.box((0, -16), 0.4 * width, 8, faded(MOTION, 0.75), 2).attach(node)
        self._needle = Sketch(halo=True).box((0, 0), 4, 15, WHITE, 2).attach(node)

    def update(self, now: Readout, units: Units) -> None:
        subject = self._subject
        if isinstance(subject, Area):
            range_m = math.hypot(subject.x_m - now.x_m, subject.y_m - now.y_m)
            place, figure = 2.0 * range_m / subject.radius_m - 1.0, units.distance(range_m)
        else:
            reading = reading_of(subject, now)
            place = (2.0 * reading - subject.low - subject.high) / (subject.high - subject.low)
            figure = _figure(subject, reading, now, units)
        size = abs(place)
        reach = 0.4 * size if size <= 1.0 else 1.0 - 0.6 / (1.0 + 0.3 * (size - 1.0))
        move(self._needle, math.copysign(reach * self._half, place), -16.0)
        self._figure.set(figure, MOTION if size <= 1.0 else CAUTION)


def _span(band: Band, units: Units) -> str:
    """What is asked for, where that is short enough to say."""
    if band.gauge == "heading_rad":
        return compass(0.5 * (band.low + band.high))
    unit = {"height_m": units.height, "airspeed_mps": units.speed, "ground_speed_mps": units.speed}.get(
        band.gauge
    )
    return f"{unit.figure(band.low)} to {unit.figure(band.high)}" if unit else ""


def _figure(band: Band, reading: float, now: Readout, units: Units) -> str:
    match band.gauge:
        case "height_m":
            return units.height.text(reading)
        case "climb_mps":
            return units.climb.text(reading)
        case "heading_rad":
            return compass(reading)
        case "rotor":
            return f"{reading:.0%}"
        case "lever":
            return f"{now.collective:.0%}"
    return units.speed.text(reading)


class StepPanel:
    """It hangs from its node."""

    def __init__(self, node: Node, scenario: Scenario, keys: KeyNames) -> None:
        self._node, self._scenario, self._keys = node, scenario, keys
        self._body, self._hint_node = group(node), group(node)
        self._built: tuple[int, Units, KeyNames] | None = None
        self._hint: str | None = None
        self._height = 0.0

    @property
    def height(self) -> float:
        """With the room for a hint. It is 0 while there is no step."""
        return self._height + _HINT if self._built else 0.0

    def update(self, frame: Frame, units: Units, hint: str) -> None:
        status = step_in_hand(frame)
        step = status and self._scenario.objectives[status.number].step
        reveal(self._node, step)
        if not status or not status.step or not step:
            self._built = None
            return
        if (status.number, units, self._keys) != self._built:
            self._built, self._hint = (status.number, units, dict(self._keys)), None
            self._build(step, self._scenario.steps.index(status.number), units)
        now, share = frame.readout(), clamp(status.step.share, 0.0, 1.0)
        for gauge in self._gauges:
            gauge.update(now, units)
        reveal(self._praise, frame.tick - status.step.began_tick < _PRAISE_S * TICKS_PER_SECOND)
        reveal(self._bar, share)
        stretch(self._bar, max(share, 1e-3), 1.0)
        self._progress.set(_progress(step, share), MOTION if share else MUTED)
        self._show_hint(units.reworded(hint))

    def _build(self, step: Step, number: int, units: Units) -> None:
        body, steps = cleared(self._body), self._scenario.mission.spec.steps
        plate, left, y = group(body), _PAD - _HALF, -_HEAD - 2.0
        count = Label(body, (-left, -16), 12, f"STEP {number + 1} OF {len(steps)}", MUTED, "right").width
        Label(body, (left, -16), 15, step.spec.title, SETTING, "left", width=_INNER - count - 12)
        for line in _wrapped(body, units.reworded(step.spec.say), self._keys):
            move(keyed_line(body, line, self._keys, _WORDS)[0], left, y - 0.5 * _LINE)
            y -= _LINE
        subjects: list[Band | Area] = [*filter(None, [step.check.area]), *step.check.bands]
        self._gauges = []
        for first in range(0, len(subjects), _GAUGES_IN_A_ROW):
            row = subjects[first : first + _GAUGES_IN_A_ROW]
            width = (_INNER + _BETWEEN) / len(row) - _BETWEEN
            for index, each in enumerate(row):
                middle = left + index * (width + _BETWEEN) + 0.5 * width
                self._gauges.append(_Gauge(group(body, middle, y - 13), width, each, units))
            y -= _GAUGES
        has_bar = step.spec.hold_s or len(step.check.destroyed) > 1
        foot, length = group(body, left, y - 0.5 * _FOOT), _INNER - 100.0
        reveal(foot, has_bar)
        Sketch().box((0.5 * length, 0), length, 6, FAINT, 3).attach(foot)
        self._bar = Sketch().box((0.5 * length, 0), length, 6, MOTION).attach(group(foot))
        self._progress = Label(foot, (_INNER, 0), 13, "", MUTED, "right")
        self._height = height = -y + (_FOOT + 3.0 if has_bar else 7.0)
        Sketch().box((0, -0.5 * height), LESSON_WIDTH, height, faded(SOLID_PANEL, 0.84), 8).attach(plate)
        self._praise = group(body)
        if number:
            banner = Sketch().box((0, -0.5 * _HEAD), LESSON_WIDTH, _HEAD, MOTION, 8)
            banner.line([(left, -15), (left + 5, -20), (left + 14, -9)], INK, 2.6).attach(self._praise)
            praise = units.reworded(steps[number - 1].praise)
            Label(self._praise, (left + 24, -15), 15, praise, INK, "left", width=_INNER - 24)
        move(self._hint_node, 0.0, -height - 0.5 * _HINT - 1.0)

    def _show_hint(self, hint: str) -> None:
        if hint == self._hint:
            return
        self._hint, node = hint, cleared(self._hint_node)
        if hint:
            behind = group(node)
            line, width = keyed_line(node, hint, self._keys, 17, CAUTION)
            move(line, -0.5 * width, 0.0)
            Sketch().box((0, 0), width + 32, 32, SOLID_PANEL, 16).attach(behind)


def _progress(step: Step, share: float) -> str:
    if hold_s := step.spec.hold_s:
        return f"Hold it: {math.ceil(hold_s * (1.0 - share))} s" if share else f"For {hold_s:g} s"
    return f"{round(share * len(step.check.destroyed))} of {len(step.check.destroyed)}"


def _wrapped(parent: Node, template: str, keys: KeyNames) -> list[str]:
    """Broken between words, into lines that fit the panel once their keys are drawn."""
    scratch, lines, used = group(parent), [""], 0.0
    for word in template.split():
        width = keyed_line(scratch, word, keys, _WORDS)[1] + (0.6 if "{" in word else 0.2) * _WORDS
        if used and used + width > _INNER:
            lines.append("")
            used = 0.0
        lines[-1] += f" {word}"
        used += width
    scratch.remove_node()
    return lines
