"""A batch's folder. Each run is written as it ends, so that an interrupted batch can go on."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, json, msgpack

from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE, read_bytes, write_file
from rotorwash.base.reading import require_version
from rotorwash.batch.runs import Job, Run

FORMAT = 1
MANIFEST, RUNS, TABLE, SUMMARY = "batch.json", "runs.jsonl", "results.csv", "summary.html"


class _Manifest(Struct, frozen=True):
    format: int
    mission: str = ""
    job: str = ""
    """A hash of the mission, its catalogue, the options and the physics."""


class Ledger:
    def __init__(self, folder: Path, job: Job) -> None:
        self.folder, self._path = folder, folder / RUNS
        wanted = _Manifest(
            FORMAT, job.scenario.mission_id, hashlib.sha256(msgpack.encode(job, order="sorted")).hexdigest()
        )
        if (folder / MANIFEST).exists():
            _require_the_same(folder / MANIFEST, wanted)
        elif taken := [name for name in (RUNS, TABLE, SUMMARY) if (folder / name).exists()]:
            raise InputError(
                folder / taken[0], "", "this is not a batch's, and would be lost; choose another --out"
            )
        else:
            write_file(folder / MANIFEST, json.format(json.encode(wanted)) + b"\n")
        self.runs = self._read() if self._path.exists() else {}

    def add(self, run: Run) -> None:
        self.runs[run.seed] = run
        try:
            with self._path.open("ab") as file:
                file.write(json.encode(run) + b"\n")
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(self._path, "", f"cannot be written: {error.strerror}") from None

    def _read(self) -> dict[int, Run]:
        """A line that was cut short or damaged is only a run to fly again, as is one that failed."""
        data, runs = read_bytes(self._path, 512 * MEGABYTE), {}
        for line in data.splitlines():
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                if (run := json.decode(line, type=Run)).outcome != "error":
                    runs[run.seed] = run
        if data and not data.endswith(b"\n"):
            write_file(self._path, data + b"\n")
        return runs


def _require_the_same(path: Path, wanted: _Manifest) -> None:
    try:
        found = json.decode(read_bytes(path, MEGABYTE).removeprefix(b"\xef\xbb\xbf"), type=_Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError(path, "", "damaged, or not a batch's; choose another --out") from None
    require_version(path, "format", found.format, FORMAT)
    if found.job != wanted.job:
        cause = "this batch has another mission, other options or other physics; choose another --out"
        raise InputError(path, "", cause)
