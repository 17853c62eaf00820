"""Slow work for a screen whose question keeps changing."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from rotorwash.app.shell.background import Background
from rotorwash.base.errors import RotorwashError

K = TypeVar("K")
T = TypeVar("T")


class Inquiry(Generic[K, T]):
    """One question is worked on at a time, on another thread. Those that are asked meanwhile are skipped."""

    def __init__(self, background: Background, work: Callable[[K], T]) -> None:
        self._background, self._work = background, work
        self._running: tuple[K, Future[T]] | None = None
        self.latest: tuple[K, T | RotorwashError] | None = None
        """The last question that was answered, and its answer."""

    def ask(self, question: K) -> T | RotorwashError | None:
        """None until the answer is ready, so it is to be asked in every frame."""
        if self._running and self._running[1].done():
            (asked, job), self._running = self._running, None
            error = job.exception()
            self.latest = asked, error if isinstance(error, RotorwashError) else job.result()
        if self.latest and self.latest[0] == question:
            return self.latest[1]
        if not self._running:
            self._running = question, self._background.begin(lambda: self._work(question))
        return None
