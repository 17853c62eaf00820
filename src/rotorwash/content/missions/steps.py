"""The steps of a lesson, resolved to entities, places and objectives."""

from string import Formatter
from typing import Literal, NamedTuple, get_args

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.trig import TURN
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.places import Area, Places
from rotorwash.content.missions.reader import MissionReader, Named
from rotorwash.content.missions.roster import Roster
from rotorwash.content.missions.step_spec import CheckSpec, StepSpec

Gauge = Literal["height_m", "airspeed_mps", "ground_speed_mps", "climb_mps", "heading_rad", "rotor", "lever"]

ACTIONS = (
    *("nose_down", "nose_up", "bank_left", "bank_right", "yaw_left", "yaw_right", "lever_up", "lever_down"),
    *("centre_trim", "auto_hover", "autopilot", "throttle", "swap_view", "swap_camera", "help", "pause"),
    *("fire", "previous_target", "next_target", "previous_weapon", "next_weapon", "dispense", "sensor"),
    *("orders", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "tower"),
    *("work", "jobs", "release", "look_down"),
)
"""What a lesson may put in braces, to be drawn as the player's own key for it."""


class Band(NamedTuple):
    gauge: Gauge
    low: float
    high: float
    """For a heading it may be over a full turn, so that it is never below `low`."""


class Check(NamedTuple):
    spec: CheckSpec
    bands: tuple[Band, ...]
    area: Area | None
    targets: tuple[int, ...]
    destroyed: tuple[int, ...]
    met: tuple[int, ...]


class Step(NamedTuple):
    spec: StepSpec
    check: Check
    hints: tuple[Check, ...]
    unless: Check | None


class Syllabus:
    def __init__(self, places: Places, roster: Roster, objectives: Named[int], reader: MissionReader) -> None:
        self._places, self._roster, self._objectives, self._reader = places, roster, objectives, reader

    def step(self, spec: StepSpec, path: KeyPath) -> Step:
        self._inspect_keys(spec.say, (*path, "say"))
        for index, hint in enumerate(spec.hints):
            self._inspect_keys(hint.say, (*path, "hints", index, "say"))
        return Step(
            spec,
            self._check(spec.check, (*path, "check")),
            tuple(self._check(each.when, (*path, "hints", i, "when")) for i, each in enumerate(spec.hints)),
            self._check(spec.unless, (*path, "unless")) if spec.unless else None,
        )

    def _check(self, spec: CheckSpec, path: KeyPath) -> Check:
        if spec == CheckSpec():
            self._reader.lacks(path, "give a condition, such as `height_ft = [10, 30]` or `landed = true`")
        self._inspect_means(spec, path)
        return Check(
            spec,
            tuple(self._band(each, pair, path) for each in get_args(Gauge) if (pair := getattr(spec, each))),
            self._places.named.find(spec.at, (*path, "at")) if spec.at else None,
            self._roster.find(spec.target, (*path, "target")),
            self._roster.find(spec.destroyed, (*path, "destroyed")),
            tuple(self._objectives.find_all(spec.met, (*path, "met"), "above this step ")),
        )

    def _band(self, gauge: Gauge, pair: tuple[float, float], path: KeyPath) -> Band:
        low, high = pair
        if gauge == "heading_rad" and high < low:
            high += TURN
        if high <= low and self._reader.is_flawless(path):
            self._reader.refuse((*path, gauge), "give the least, and then the most, which must be greater")
        return Band(gauge, low, high)

    def _inspect_means(self, spec: CheckSpec, path: KeyPath) -> None:
        """A check that asks for what the player has not got could never be passed."""
        cast, reader = self._roster.cast, self._reader
        if not self._roster.is_whole or not reader.is_flawless(("player",)):
            return
        carried = list(dict.fromkeys(each.chain.id for each in cast.flyers[0].profile.pilots_stores))
        if spec.weapon and spec.weapon not in carried:
            cause = f"the player does not carry {quoted(spec.weapon)}{suggestion(spec.weapon, carried)}"
            reader.refuse((*path, "weapon"), cause)
        for key in ("wingmen", "formation", "weapons_free"):
            if getattr(spec, key) is not None and len(cast.flight) < 2:
                reader.refuse((*path, key), "the player has no wingmen")

    def _inspect_keys(self, words: str, path: KeyPath) -> None:
        try:
            fields = [each[1:] for each in Formatter().parse(words) if each[1] is not None]
        except ValueError:
            self._reader.refuse(path, "a brace has no partner; for a brace itself, write {{ or }}")
            return
        for name, layout, conversion in fields:
            if name not in ACTIONS:
                self._reader.refuse(path, f"no key is called {quoted(name)}{suggestion(name or '', ACTIONS)}")
            elif layout or conversion:
                self._reader.refuse(path, f"put only the key's name in the braces, as in {{{name}}}")
