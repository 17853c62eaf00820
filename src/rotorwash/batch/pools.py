"""The two places where runs are flown. Each is an executor, so that all else is the same for both."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.base.extras import MissingExtraError

_CONNECTS_WITHIN_S = 10


class Pool(NamedTuple):
    executor: Executor
    room: Callable[[], int]
    """How many runs to have under way just now."""


Opener = Callable[[], AbstractContextManager[Pool]]


@contextmanager
def local_pool(workers: int) -> Iterator[Pool]:
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_the_parent)
    before = set(multiprocessing.active_children())
    try:
        yield Pool(executor, lambda: workers)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        # After an interruption, nobody is waiting for the runs that they are in.
        for worker in set(multiprocessing.active_children()) - before:
            worker.terminate()


@contextmanager
def cluster_pool(address: str, tell: Callable[[str], None] = print) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("cluster", "--scheduler") from None
    try:
        client = Client(address, timeout=_CONNECTS_WITHIN_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("", "--scheduler", f"no Dask scheduler answers at this address: {error}") from None
    try:
        with _hushed("distributed.client"), client:
            if not client.nthreads():
                tell("The scheduler has no workers yet. Waiting for one.")
            # Twice its threads, so that no worker waits on the way here and back.
            yield Pool(client.get_executor(pure=False), lambda: 2 * max(sum(client.nthreads().values()), 1))
    except (CancelledError, OSError):
        raise RotorwashError("the scheduler has gone; the same command goes on from here") from None


@contextmanager
def _hushed(name: str) -> Iterator[None]:
    """Dask logs pages of tracebacks when it loses its scheduler."""
    logger = logging.getLogger(name)
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to handle, and if it is killed its workers must not live on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_it, daemon=True).start()
