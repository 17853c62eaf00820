"""Where a replay stands and how it moves: played, paused, jumped or scrubbed."""

from rotorwash.app.play.game import Game
from rotorwash.app.play.recall import recall, retrace
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.records.playback import Playback
from rotorwash.records.reports.highlights import highlights

STEP_TICKS = 5 * TICKS_PER_SECOND
LEAD_TICKS = 3 * TICKS_PER_SECOND
"""A jump to an event stops this long before it, so that it is seen to happen."""

_HOLD_S, _SETTLE_S = 0.3, 0.15
# A scrub gathers speed until it crosses the whole flight in this time.
_GATHERS_S, _CROSSES_S, _SLOWEST_SCRUB = 2.0, 8.0, 10.0
# Going back while it plays must get past the event that was just jumped to.
_JUST_PLAYED_TICKS = 2 * TICKS_PER_SECOND


class Transport:
    def __init__(self, game: Game, playback: Playback) -> None:
        self._game, self._playback = game, playback
        self.highlights = highlights(playback.recording)
        self.is_paused = False
        self._way, self._held_s = 0, 0.0
        self._settles_in_s: float | None = None

    @property
    def is_running(self) -> bool:
        return not (self.is_paused or self._playback.finished or self._settles_in_s is not None)

    def toggle(self) -> None:
        """At the end, it plays again from the start."""
        if self._playback.finished:
            self.is_paused = False
            self.jump(0)
        else:
            self.is_paused = not self.is_paused

    def jump(self, tick: int) -> None:
        self._playback.seek(tick)
        self._settles_in_s = None
        recall(self._game.stage, self._playback, self._game.viewing.sight)

    def scrub(self, tick: int) -> None:
        """Only the picture and the trail follow at once. The rest is recalled when it comes to rest."""
        self._playback.seek(tick)
        self._settles_in_s = _SETTLE_S
        self._game.stage.forget()
        retrace(self._game.stage, self._playback)

    def to_event(self, way: int) -> None:
        """The next for 1, and the one before for −1."""
        now = self._playback.tick
        stops = [max(each.tick - LEAD_TICKS, 0) for each in self.highlights]
        if way > 0:
            self.jump(next((each for each in stops if each > now), self._playback.recording.ticks))
        else:
            before = now - _JUST_PLAYED_TICKS * self.is_running
            self.jump(next((each for each in reversed(stops) if each < before), 0))

    def hold(self, way: int) -> None:
        """A step at once, and then a scrub until `let_go`."""
        self._way, self._held_s = way, 0.0
        self.scrub(self._playback.tick + way * STEP_TICKS)

    def let_go(self, way: int = 0) -> None:
        if way in (0, self._way):
            self._way = 0

    def advance(self, elapsed_s: float) -> None:
        self._held_s += elapsed_s
        if self._way and self._held_s > _HOLD_S:
            fastest = self._playback.recording.seconds / _CROSSES_S
            rate = max(_SLOWEST_SCRUB, fastest * min((self._held_s - _HOLD_S) / _GATHERS_S, 1.0) ** 2)
            self.scrub(self._playback.tick + round(self._way * rate * elapsed_s * TICKS_PER_SECOND))
        elif self._settles_in_s is not None and not self._way:
            self._settles_in_s -= elapsed_s
            if self._settles_in_s <= 0.0:
                self.jump(self._playback.tick)
