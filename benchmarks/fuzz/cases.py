"""Runs cases in a worker that the system ends if one takes too long, and that has only so much memory."""

import faulthandler
import multiprocessing
import os
import random
import resource
import shutil
import signal
import time
import traceback
import warnings
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.fuzz.messages import unclear
from benchmarks.fuzz.mutations import Mutator
from benchmarks.fuzz.readers import READERS, Reader
from benchmarks.fuzz.seeds import Files, laid_out
from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE

LOADED, REFUSED = "loaded", "refused"
CAP_S = 10.0
"""Of processor time. A worker that waits rather than works has twenty times as long."""
CAP_BYTES = 2048 * MEGABYTE
"""Beyond what the worker began with."""


class Result(NamedTuple):
    number: int
    changes: str
    verdict: str
    """`LOADED`, `REFUSED`, or the kind of finding."""
    details: tuple[str, ...] = ()
    spent_s: float = 0.0

    @property
    def is_finding(self) -> bool:
        return self.verdict not in (LOADED, REFUSED)


def run_cases(name: str, numbers: range, seed: int, home: Path, keep: Path | None = None) -> Iterator[Result]:
    """A case follows from the reader's name, the seed and its own number alone."""
    reader = READERS[name]
    with mock.patch.dict(os.environ, ROTORWASH_HOME=str(home)):
        seeds = reader.seeds(home)
        # This proves the seed sound, and loads the kernels once for all the workers.
        with laid_out(home, seeds[0]):
            reader.use(home / next(iter(seeds[0])))
        while numbers:
            for result in _in_a_worker(reader, seeds, f"{name} {seed}", numbers, home):
                numbers = numbers[1:]
                if keep and result.is_finding:
                    files, _ = _case(seeds, f"{name} {seed}", result.number)
                    with laid_out(home, files):
                        shutil.copytree(home, keep / f"{name}-{seed}-{result.number}", dirs_exist_ok=True)
                yield result


def _case(seeds: list[Files], stream: str, number: int) -> tuple[Files, str]:
    luck = random.Random(f"{stream} {number}")
    mutator = Mutator(luck)
    return mutator.files(luck.choice(seeds)), "; ".join(mutator.changes)


def _in_a_worker(
    reader: Reader, seeds: list[Files], stream: str, numbers: range, home: Path
) -> Iterator[Result]:
    """It stops at the case that the worker dies of."""
    context, trace = multiprocessing.get_context("fork"), home / "trace.txt"
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(reader, seeds, stream, numbers, home, trace, theirs))
    worker.start()
    theirs.close()
    try:
        for number in numbers:
            try:
                yield ours.recv()
            except EOFError:
                worker.join()
                files, changes = _case(seeds, stream, number)
                for name in files:
                    (home / name).unlink(missing_ok=True)
                is_late = -worker.exitcode in (signal.SIGPROF, signal.SIGALRM)
                frames = [each.strip() for each in trace.read_text().splitlines() if "File" in each][:6]
                end = "over the cap on time" if is_late else f"the worker died with {worker.exitcode}"
                yield Result(number, changes, f"{end}: {frames[:1]}", tuple(frames), CAP_S * is_late)
                return
    finally:
        worker.kill()
        worker.join()


def _work(
    reader: Reader, seeds: list[Files], stream: str, numbers: range, home: Path, trace: Path, out: Connection
) -> None:
    held_bytes = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held_bytes + CAP_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(log := trace.open("w"))
    for each in (signal.SIGPROF, signal.SIGALRM):
        # The default ends the process, even in compiled code.
        signal.signal(each, signal.SIG_DFL)
        faulthandler.register(each, log, chain=True)
    # A user would see one in the terminal.
    warnings.simplefilter("error", RuntimeWarning)
    for number in numbers:
        began_s = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, CAP_S)
        signal.setitimer(signal.ITIMER_REAL, 20 * CAP_S)
        files, changes = _case(seeds, stream, number)
        with laid_out(home, files):
            verdict, details = _verdict(reader, home / next(iter(files)))
        out.send(Result(number, changes, verdict, details, time.process_time() - began_s))


def _verdict(reader: Reader, path: Path) -> tuple[str, tuple[str, ...]]:
    try:
        reader.use(path)
    except Exception as error:
        flaw = unclear(error) if isinstance(error, InputError) else type(error).__name__
        if not flaw:
            return REFUSED, ()
        frames = [each for each in traceback.extract_tb(error.__traceback__) if "rotorwash" in each.filename]
        places = [f"{Path(each.filename).name}:{each.lineno} {each.name}" for each in frames[::-1][:4]]
        return f"{flaw} in {next(iter(places), 'the harness')}", (ascii(str(error))[:200], " < ".join(places))
    return LOADED, ()
