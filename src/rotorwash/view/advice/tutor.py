"""Chooses the hint that goes with the step of a lesson. Each `{action}` in one stands for its key."""

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.steps import Check, Step
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Advisory, Frame, Readout
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.view.advice.coaching import Prompt, danger, prompt_for, yields_to_a_lesson
from rotorwash.view.advice.corrections import corrections
from rotorwash.view.advice.flying import is_unpowered
from rotorwash.view.advice.gunnery import lesson
from rotorwash.view.advice.work import work_lesson
from rotorwash.view.chore import chore_of
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.lead import lead_of

_READING_S = 3.0
"""The instruction has the pupil to itself for this long, unless there is danger."""
_HEAVE_S, _SMOOTHING_S = 2.5, 0.15
"""How long the climb takes to follow the lever, and how its trend is smoothed."""
_PUT_RIGHT = 0.55
"""A hint stays until its error is down to this, so that it does not flicker at the edge."""
_CANNOT_WAIT = (Prompt.LEAVE_THE_RING, Prompt.LESS_TORQUE, Prompt.EASE_OFF, Prompt.CHECK_SINK)


def step_in_hand(frame: Frame) -> ObjectiveStatus | None:
    return next((each for each in frame.objectives if each.step), None)


class Tutor:
    """Ask it at every frame, since it follows the trend of the climb."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._time_s, self._climb_mps, self._trend_mps2 = 0.0, 0.0, 0.0
        self._control = ""

    def hint(self, known: Knowledge) -> str:
        """Empty while all is well."""
        frame, now = known.frame, known.now
        self._follow(frame.time_s, now.climb_mps)
        status = step_in_hand(frame)
        step = status and self._scenario.objectives[status.number].step
        if not status or not status.step or not step or not now.alive:
            return ""
        is_read = frame.tick - status.step.began_tick > _READING_S * TICKS_PER_SECOND
        if 0 <= status.step.hint < len(step.hints):
            return step.spec.hints[status.step.hint].say
        if words := _of_the_switches(step.check, now):
            return words if is_read else ""
        if status.detail:
            return f"Lift off again with {{lever_up}}: {status.detail}"
        coached = self._coached(known) if step.spec.coached or is_unpowered(now) else None
        # The coach's word on a hover names all four keys, where a correction says which.
        if coached is not None and not (coached == Prompt.HOVER and step.check.area):
            return coached
        if now.autopilot:
            return ""
        if not (now.on_ground or now.auto_hover) and (peril := danger(now, 0.0)) in _CANNOT_WAIT:
            return peril
        return self._correction(step, now, is_read)

    def _follow(self, time_s: float, climb_mps: float) -> None:
        elapsed_s = time_s - self._time_s
        if 0.0 < elapsed_s < 1.0:
            trend_mps2 = (climb_mps - self._climb_mps) / elapsed_s
            self._trend_mps2 += (trend_mps2 - self._trend_mps2) * min(elapsed_s / _SMOOTHING_S, 1.0)
        elif elapsed_s:
            self._trend_mps2 = 0.0
        self._time_s, self._climb_mps = time_s, climb_mps

    def _correction(self, step: Step, now: Readout, is_read: bool) -> str:
        """The worst, but the one in hand is finished first unless another has become far worse."""
        found = corrections(step.check, now, now.climb_mps + _HEAVE_S * self._trend_mps2)
        worst = max(
            found,
            key=lambda each: each.error / (_PUT_RIGHT if each.control == self._control else 1.0),
            default=None,
        )
        is_due = worst and worst.error > (_PUT_RIGHT if worst.control == self._control else 1.0)
        if not worst or not is_due or not (is_read or self._control):
            self._control = ""
            return ""
        self._control = worst.control
        return worst.words

    def _coached(self, known: Knowledge) -> str:
        prompt = prompt_for(lead_of(self._scenario, known).now, self._scenario.plan)
        taught, has_job = taught_by_the_coach(known)
        return taught if taught is not None and yields_to_a_lesson(prompt, has_job) else prompt


def taught_by_the_coach(known: Knowledge) -> tuple[str | None, bool]:
    """Its word on the work or the shoot, if there is either, and whether the crew has a job in hand."""
    at_work = work_lesson(chore := chore_of(known.frame), known.now)
    return lesson(known) or None if at_work is None else at_work, bool(chore and chore.rig.job)


def _of_the_switches(check: Check, now: Readout) -> str:
    wanted, is_closed = check.spec.flown_by, now.advisories & Advisory.THROTTLE_CLOSED
    if wanted == "hand" and now.autopilot:
        return "This one is yours to fly: {autopilot} switches the autopilot off"
    if wanted == "hand" and now.auto_hover:
        return "This one is yours to fly: {auto_hover} switches auto hover off"
    if is_closed and (check.spec.powered or (check.spec.powered is None and now.on_ground)):
        return "The throttle is closed: {throttle} opens it"
    if check.spec.powered is False and not is_unpowered(now):
        return "The engines are still driving: {throttle} closes the throttle"
    if wanted == "auto_hover" and not now.auto_hover:
        return "Auto hover is off: {auto_hover} switches it on"
    if wanted == "autopilot" and not now.autopilot:
        return "The autopilot is off: {autopilot} switches it on"
    return ""
