"""After a jump in time, gives the stage what it would remember if it had shown the flight so far."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from rotorwash.base.units import TICK_S, TICKS_PER_SECOND
from rotorwash.protocol.combat import ComponentDamaged, Destroyed, Fired, Hit, Spotted, Warned
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Crashed, Event
from rotorwash.protocol.scenery import StructureCollapsed
from rotorwash.protocol.work import WorkEvent
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording
from rotorwash.records.tape import SAMPLE_TICKS
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

# Each moment costs a frame. In a longer battle, more events are heard together.
_MOST_MOMENTS = 100
_HEARD_TOGETHER_TICKS = 2 * TICKS_PER_SECOND
# Contacts that come soon after a call wait this long for the next.
_NEXT_CALL_TICKS = 4 * TICKS_PER_SECOND
# The longest step that the view takes as following on, and how far back a trail and a fire still grow.
_STRIDE_TICKS = 228
_TRAIL_TICKS, _FIRE_TICKS = 9 * TICKS_PER_SECOND, 30 * TICKS_PER_SECOND

_tick_of = attrgetter("tick")


def recall(stage: Stage, playback: Playback, sight: Sight) -> None:
    """Up to the playback's tick: the radio log, the notices, the map's trail and damage, and the smoke."""
    recording, now = playback.recording, playback.tick
    events = recording.events[: bisect_right(recording.events, now, key=_tick_of)] if now else ()
    stage.forget()
    heard = before = 0
    for tick in _moments(recording, events, now):
        news = events[heard : (due := bisect_right(events, tick, key=_tick_of))]
        frame = playback.glimpse(tick, any(isinstance(each, WorkEvent) for each in news))
        stage.follow(frame, news, (tick - before) * TICK_S)
        heard, before = due, tick
    if sight is not Sight.TACTICAL:
        for tick in _smoky_ticks(events, now):
            playback.seek(tick)
            stage.pass_by(playback.frame())
    playback.seek(now)
    retrace(stage, playback)


def retrace(stage: Stage, playback: Playback) -> None:
    """The map's trail alone, which is quick enough for every frame of a scrub."""
    track = playback.recording.track
    seconds = slice(
        0, int(track.ticks.searchsorted(playback.tick, "right")), TICKS_PER_SECOND // SAMPLE_TICKS
    )
    x_m, y_m = (track.columns[name][seconds, PLAYER].tolist() for name in ("x_m", "y_m"))
    stage.map.trail.retrace(zip(x_m, y_m, strict=True))


def _moments(recording: Recording, events: tuple[Event, ...], now: int) -> list[int]:
    """The samples at which something was said or seen."""
    calls = {
        each.tick + wait for each in events if isinstance(each, Spotted) for wait in (0, _NEXT_CALL_TICKS)
    }
    # A hit is called only while its target still stands, so the first of a run cannot wait.
    hits = (each for each in reversed(events) if isinstance(each, Hit) and each.by == PLAYER)
    calls.update({(each.entity, each.tick // _HEARD_TOGETHER_TICKS): each.tick for each in hits}.values())
    ticks = {each.tick for each in events if _may_be_heard(each)}
    ticks.update(tick for tick, _ in recording.changes.scenery)
    latest = {tick // _HEARD_TOGETHER_TICKS: tick for tick in sorted(ticks) if tick < now}
    samples = {tick + -tick % SAMPLE_TICKS for tick in (*latest.values(), *calls)}
    moments = sorted(each for each in samples if each < now)
    return [*moments[::-1][:: 1 + len(moments) // _MOST_MOMENTS][::-1], now]


def _may_be_heard(event: Event) -> bool:
    match event:
        case Hit():
            return event.entity == PLAYER
        case Fired() | Warned() | ComponentDamaged():
            return getattr(event, "aircraft", None) == PLAYER
    return True


def _smoky_ticks(events: tuple[Event, ...], now: int) -> Iterator[int]:
    """From just before the earliest launch or wreck whose smoke is still changing."""

    def lasts_ticks(event: Event) -> int:
        is_wreck = isinstance(event, Destroyed | Crashed | StructureCollapsed)
        return _FIRE_TICKS if is_wreck else 2 * _TRAIL_TICKS if isinstance(event, Fired) else 0

    recent = events[bisect_right(events, now - _FIRE_TICKS, key=_tick_of) :]
    first = min((each.tick for each in recent if now - each.tick < lasts_ticks(each)), default=now)
    # The first is always a jump, however near the last moment that was shown.
    if first < now:
        yield 0
        yield from reversed(range(now - _STRIDE_TICKS // 2, max(first - _STRIDE_TICKS, 0), -_STRIDE_TICKS))
