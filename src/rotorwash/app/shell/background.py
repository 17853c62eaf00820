"""Does slow work beside the menus: compiling, generating a sortie, and making a flight ready."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from rotorwash.base.kernel_cache import when_compiling

T = TypeVar("T")

_HALF_FULL_S = 15.0
"""The bar then slows, so that it never looks finished on a slow machine."""


class Background:
    def __init__(self) -> None:
        self._jobs: list[Future[object]] = []
        self._compiling_since_s: float | None = None

    @property
    def progress(self) -> float | None:
        """Of compiling, if any is going on. The compiler tells none, so it is a guess from the time."""
        self._jobs = [each for each in self._jobs if not each.done()]
        if not self._jobs:
            self._compiling_since_s = None
        if self._compiling_since_s is None:
            return None
        taken_s = math.floor(time.monotonic() - self._compiling_since_s)
        return taken_s / (taken_s + _HALF_FULL_S)

    @property
    def status(self) -> str:
        return "" if self.progress is None else "Compiling, on the first run only…"

    def begin(self, work: Callable[[], T]) -> Future[T]:
        result: Future[T] = Future()

        def do() -> None:
            try:
                with when_compiling(self._note_compiling):
                    value = work()
                result.set_result(value)
            except Exception as error:
                result.set_exception(error)

        self._jobs.append(result)  # type: ignore[arg-type]
        # A daemon, so that quitting need not wait for the compiler.
        threading.Thread(target=do, daemon=True).start()
        return result

    def _note_compiling(self) -> None:
        self._compiling_since_s = self._compiling_since_s or time.monotonic()
