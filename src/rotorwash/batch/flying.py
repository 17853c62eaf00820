"""Hands seeds to a pool, and goes on when its workers die."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait

from msgspec import msgpack

from rotorwash.base.errors import RotorwashError
from rotorwash.batch.pools import Opener, Pool
from rotorwash.batch.runs import Job, Run, fly_one

_LOOKS_EVERY_S = 2.0
_MOST_DEATHS = 3


def fly_seeds(job: Job, seeds: Iterable[int], open_pool: Opener) -> Generator[Run, None, None]:
    """Each run as it ends."""
    waiting, deaths, data = deque(seeds), Counter[int](), msgpack.encode(job)
    while waiting:
        with open_pool() as pool:
            yield from _until_it_breaks(pool, data, waiting, deaths)


def _until_it_breaks(pool: Pool, data: bytes, waiting: deque[int], deaths: Counter[int]) -> Iterator[Run]:
    """One dead process breaks a local pool. All that were in it are then flown alone, to find the culprit."""
    flying: dict[Future[Run], int] = {}
    try:
        while waiting or flying:
            room = pool.room()
            while waiting and len(flying) < (
                1 if any(deaths[each] for each in (waiting[0], *flying.values())) else room
            ):
                future = pool.executor.submit(fly_one, data, waiting[0])
                flying[future] = waiting.popleft()
            for future in wait(flying, _LOOKS_EVERY_S, FIRST_COMPLETED).done:
                if isinstance(error := future.exception(), BrokenExecutor):
                    raise error
                seed = flying.pop(future)
                yield Run(seed, "error", _told(error)) if error else future.result()
    except BrokenExecutor:
        deaths.update(flying.values())
        waiting.extendleft(each for each in flying.values() if deaths[each] < _MOST_DEATHS)
        cause = f"its worker died, {_MOST_DEATHS} times"
        yield from (Run(each, "error", cause) for each in flying.values() if deaths[each] >= _MOST_DEATHS)


def _told(error: BaseException) -> str:
    return str(error) if isinstance(error, RotorwashError) else f"{type(error).__name__}: {error}"[:500]
