"""A pupil who knows nothing, and only presses the keys that a lesson's words name.

It reads the hint, and else the advice lines at the bottom, 300 ms late. It holds a key if told to,
and else taps it, some three times a second. With no hint it follows the instruction, after reading it.
Its keys go through the game's own cockpit and menu of orders.
"""

import math
import random
import re
from collections import deque

from keyboard_pilot import REACTION_TICKS

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.clock import Clock
from rotorwash.app.play.cockpit import Cockpit
from rotorwash.app.play.sortie import Flight
from rotorwash.protocol.commands import Key
from rotorwash.readings import AVIATION
from rotorwash.view.advice.gunnery import gate_alert
from rotorwash.view.advice.tutor import Tutor, step_in_hand
from rotorwash.view.advice.work import work_alert
from rotorwash.view.chore import chore_of
from rotorwash.view.knowledge import Knowledge

GLANCE_TICKS = 12
READING_S, PATIENCE_S = 1.5, 3.0
FLYING = {*Key, Action.CENTRE_TRIM}
LOOKING = {"look_down", "sensor"}


def named(words):
    return [Key(each) if each in list(Key) else Action(each) for each in re.findall(r"{(\w+)}", words)]


def wanted_by(words):
    """Of two keys side by side that are each other's opposites, words alone do not say which."""
    words = re.sub(r"{previous_\w+}|{yaw_left}{yaw_right}|\. {\w+} (stops it|change weapon)", "", words)
    return [each for each in named(words) if each not in LOOKING]


class Reader:
    """All that the screen says to do, most pressing first."""

    def __init__(self, scenario):
        self._scenario, self._tutor = scenario, Tutor(scenario)

    def read(self, frame):
        known = Knowledge(self._scenario.cast, frame)
        hint, chore, status = self._tutor.hint(known), chore_of(frame), step_in_hand(frame)
        if not status:
            return None, ""
        step = self._scenario.objectives[status.number].step
        at_work = work_alert(chore, known.now, AVIATION) if chore and step.spec.coached else None
        is_sent_below = step.spec.coached or "line at the bottom" in step.spec.say
        at_war = gate_alert(known, AVIATION) if known and is_sent_below else None
        lines = [hint, *(each.advice for each in (at_work, at_war) if each)]
        # The advice on a shot names a way to turn, and the lessons have said which keys turn.
        if at_war and at_war.advice.startswith("turn "):
            lines = [f"tap {{yaw_{at_war.advice.removeprefix('turn ')}}}"]
        elif at_war and at_war.name in ("LOCKING", "RELOADING", "KEEP IT IN SIGHT"):
            lines = []
        elif at_war and at_war.name in ("LONG SHOT", "TOO NEAR"):
            lines = ["{next_weapon}"]
        return status, next((each for each in lines if wanted_by(each)), "")


def take_lesson(scenario, seed=1, realism=None, watch=None, until_s=600):
    """Returns the flight. `watch` is called at each glance, with the flight and the words that it obeys."""
    flight = Flight(scenario, seed, *([] if realism is None else [realism]))
    cockpit, reader, luck = (
        Cockpit(scenario, flight, Clock(), lambda _: None),
        Reader(scenario),
        random.Random(seed),
    )
    sights = deque([(None, "")] * (REACTION_TICKS // GLANCE_TICKS))
    held, to_press, free_s, tried = {}, deque(), 0.0, {}

    def press(meaning, for_s):
        if not (isinstance(meaning, Action) and cockpit.orders.press(meaning)):
            cockpit.press(meaning)
        held[meaning] = time_s + for_s

    while not flight.finished and (time_s := (frame := flight.frame()).time_s) < until_s:
        sights.append(reader.read(frame))
        status, words = sights.popleft()
        holding = wanted_by(words.casefold().partition("hold {")[1] + words.partition("old {")[2])[:1]
        for meaning in [each for each, end_s in held.items() if time_s >= end_s and each not in holding]:
            cockpit.release(meaning)
            del held[meaning]
        if holding and holding[0] not in held:
            press(holding[0], 0.0)
        if status and not words and not to_press and not status.step.share:
            step = scenario.objectives[status.number].step
            if time_s > tried.setdefault(status.number, time_s + READING_S):
                tried[status.number] = math.inf if step.check.bands else time_s + PATIENCE_S
                # How much to fly is for the hints to say.
                to_press += (each for each in wanted_by(step.spec.say) if each not in FLYING)
        if time_s >= free_s and (to_press or words):
            meanings = (
                [to_press.popleft()] if to_press else [each for each in wanted_by(words) if each not in held]
            )
            for meaning in meanings:
                press(meaning, 0.09)
            is_switch = words and not FLYING.issuperset(meanings)
            free_s = time_s + (1.5 if is_switch else luck.uniform(0.2, 0.45)) if meanings else free_s
        if watch:
            watch(flight, words)
        cockpit.advance(GLANCE_TICKS / 120, flight.step(GLANCE_TICKS))
    return flight
