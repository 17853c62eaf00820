"""The jobs: which may begin, the commands that begin and stop them, and a step of each."""

from collections.abc import Callable
from typing import NamedTuple

from rotorwash.base.errors import quoted
from rotorwash.content.missions.terms import HIGHEST_GATE_M, LOWEST_GATE_M, Job
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.work import ReleaseLoad, SetHoverGate, StartWork, StopWork, WorkCommand
from rotorwash.sim.external import doors, hook, lines
from rotorwash.sim.external.boarding import bound_here, on_the_ground, place_of
from rotorwash.sim.external.bookings import bound_for, is_load_waiting, needs_the_hoist
from rotorwash.sim.external.deck import WITHIN_M, Deck
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.state import State

_LAPSES_M = 1.5 * WITHIN_M


class _Trade(NamedTuple):
    why_not: Callable[[Deck], str]
    step: Callable[[Deck], None]
    words: str
    begin: Callable[[Deck], None] = lambda deck: None


def _begin_pick_up(deck: Deck) -> None:
    if not deck.is_at_rest:
        deck.rig.spot_m = min(
            (place_of(deck, each) for each in doors.could_board(deck, True)), key=deck.range_m
        )


_TRADES: dict[Job, _Trade] = {
    "pick_up": _Trade(doors.why_not_pick_up, doors.pick_up, "picking up", _begin_pick_up),
    "drop_off": _Trade(doors.why_not_drop_off, doors.drop_off, "dropping off"),
    "hoist": _Trade(lines.why_not_hoist, lines.hoist, "hoist ready", lines.begin_hoist),
    "rope_down": _Trade(lines.why_not_rope_down, lines.rope_down, "rope ready", lines.begin_rope_down),
    "lift": _Trade(hook.why_not_lift, hook.lift, "ready to hook on", hook.begin_lift),
    "deliver": _Trade(hook.why_not_deliver, hook.deliver, "ready to set the load down", hook.begin_deliver),
}


def why_not(deck: Deck, job: Job) -> str:
    return _TRADES[job].why_not(deck)


def on_offer(deck: Deck) -> Job | None:
    """The likeliest job here. If it would be refused, the refusal is what the pilot needs to hear."""
    model, state = deck.model, deck.state
    if deck.load != NOTHING:
        return "deliver"
    by_rope = [each for each in deck.passengers if bound_here(deck, each, by_rope=True)]
    if by_rope or doors.bound_to_leave(deck):
        return "drop_off" if doors.bound_to_leave(deck) else "rope_down"
    load, waiting = (
        hook.nearest_load(deck),
        on_the_ground(deck, deck.here, WITHIN_M, is_ordered=False),
    )
    if waiting:
        has_hoist = deck.flyer.equipment.hoist and not deck.now.on_ground
        return "hoist" if has_hoist or needs_the_hoist(model, state, waiting[0]) else "pick_up"
    if load != NOTHING and (is_load_waiting(model, state, load) or not deck.now.on_ground):
        return "lift"
    if deck.passengers:
        # One press too many must not put those who were just rescued down the rope.
        is_homeward = any(at.is_shelter for each in deck.passengers for at in bound_for(model, state, each))
        may_rope = deck.flyer.equipment.fast_rope and not deck.now.on_ground and not is_homeward
        return "rope_down" if may_rope else "drop_off"
    if on_the_ground(deck, deck.here, WITHIN_M, is_ordered=True):
        return "hoist" if deck.flyer.equipment.hoist and not deck.now.on_ground else "pick_up"
    return None


def begin(deck: Deck, job: Job, is_ordered: bool) -> None:
    deck.rig.job, deck.rig.is_ordered, deck.rig.doors_are_shut = job, is_ordered, False
    _TRADES[job].begin(deck)
    deck.tell("started", _TRADES[job].words)


def work(deck: Deck) -> None:
    """One decision's worth of the job in hand."""
    rig = deck.rig
    assert rig.job
    if rig.spot_m and not rig.is_stopping and deck.range_m(rig.spot_m) > _LAPSES_M + rig.reach_m:
        _stop(deck)
    else:
        _TRADES[rig.job].step(deck)


def command_work(model: Model, state: State, command: WorkCommand) -> list[Event]:
    deck = Deck(model, state, Readings(model, state), command.aircraft)
    reason = _apply(deck, command) if deck.now.alive else "the aircraft has crashed"
    return [Refused(state.tick, command, reason)] if reason else deck.events


def _apply(deck: Deck, command: WorkCommand) -> str:
    """Returns the reason for refusing it, if there is one."""
    match command:
        case StartWork(job=job):
            return _start(deck, job)
        case StopWork():
            if not deck.rig.job:
                return "no work is under way"
            deck.rig.doors_are_shut = bool(deck.now.on_ground)
            _stop(deck)
        case ReleaseLoad():
            if deck.load == NOTHING:
                return "nothing is on the hook"
            hook.release(deck, "emergency")
        case SetHoverGate(height_m=height_m):
            if not LOWEST_GATE_M <= height_m <= HIGHEST_GATE_M:
                return f"the gate must be from {LOWEST_GATE_M:g} to {HIGHEST_GATE_M:g} m, not {height_m}"
            for each in deck.model.cast.flight:
                deck.state.pilots[each].gate_m = height_m
    return ""


def _start(deck: Deck, asked: Job | None) -> str:
    if asked is not None and (not isinstance(asked, str) or asked not in _TRADES):
        return f"there is no job {quoted(str(asked))}; the choices are {', '.join(_TRADES)}"
    if not (job := asked or deck.rig.job or on_offer(deck)):
        return f"there is nobody and nothing to carry within {WITHIN_M:.0f} m"
    if job == deck.rig.job or deck.rig.line_m > 0.0 or (lines.line_of(deck) and deck.rig.subject != NOTHING):
        return "the crew is busy; stop that work first"
    if why := why_not(deck, job):
        return why
    if deck.rig.job:
        deck.end_job("stopped", "work stopped")
    begin(deck, job, is_ordered=True)
    return ""


def _stop(deck: Deck) -> None:
    if lines.line_of(deck) and (deck.rig.line_m > 0.0 or deck.rig.subject != NOTHING):
        deck.rig.is_stopping = True
    else:
        deck.end_job("stopped", "work stopped")
