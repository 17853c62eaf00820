"""A zip of named members, written to the same bytes each time, and read in memory within limits."""

import io
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from rotorwash.base.errors import InputError
from rotorwash.base.files import ARCHIVE_DAMAGE, MEGABYTE, read_bytes, write_file
from rotorwash.base.reading import legible
from rotorwash.base.zips import most_members, unpacked, zipped

T = TypeVar("T")

FILE_LIMIT_BYTES = 128 * MEGABYTE
UNPACKED_LIMIT_BYTES = 256 * MEGABYTE
MEMBER_LIMIT = 1000

_MEMBER_MARK = b"PK\x03\x04"


def write_archive(path: Path, members: Mapping[str, bytes]) -> None:
    data = zipped(members)
    if len(data) > FILE_LIMIT_BYTES or sum(map(len, members.values())) > UNPACKED_LIMIT_BYTES:
        limits = f"{FILE_LIMIT_BYTES // MEGABYTE} MB, or {UNPACKED_LIMIT_BYTES // MEGABYTE} MB unpacked"
        raise InputError(path, "", f"cannot be written: it would pass the limit of {limits}")
    write_file(path, data)


class Archive:
    """`kind` says what the file should be, for messages. Nothing is ever extracted to disk."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind
        data = read_bytes(path, FILE_LIMIT_BYTES)
        if not data:
            raise self.error("byte 0", "the file is empty")
        if not _MEMBER_MARK.startswith(data[:4]):
            raise self.error("byte 0", f"not a {kind}, which is a zip file")
        if most_members(data) > MEMBER_LIMIT:
            raise self.error("contents", f"more members than the limit of {MEMBER_LIMIT:,}")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except ARCHIVE_DAMAGE:
            cause = "the file is cut short or damaged: it does not end with its list of contents"
            raise self.error(f"byte {len(data):,}", cause) from None
        if sum(member.file_size for member in self._zip.infolist()) > UNPACKED_LIMIT_BYTES:
            largest = max(self._zip.infolist(), key=lambda member: member.file_size).filename
            raise self.error(
                legible(largest, 60),
                f"unpacks to more than the limit of {UNPACKED_LIMIT_BYTES // MEGABYTE} MB",
            )

    def error(self, place: str, cause: str) -> InputError:
        return InputError(self.path, place, cause)

    def read(self, name: str, decode: Callable[[bytes], T], limit_bytes: int = UNPACKED_LIMIT_BYTES) -> T:
        data = self._unpacked(name, limit_bytes)
        try:
            return decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise self.error(name, f"not valid: {legible(error)}") from None

    def _unpacked(self, name: str, limit_bytes: int) -> bytes:
        try:
            member = self._zip.getinfo(name)
        except KeyError:
            raise self.error(name, f"missing; every {self.kind} has this member") from None
        if member.file_size > limit_bytes:
            raise self.error(name, f"unpacks to more than the limit of {limit_bytes // MEGABYTE} MB")
        return unpacked(self.path, self._zip, member)
