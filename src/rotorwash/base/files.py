"""Reading and writing whole files, with errors that name the file."""

import gzip
import os
import secrets
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rotorwash.base.errors import InputError

MEGABYTE = 1024 * 1024
ARCHIVE_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OverflowError,
)
"""All that the standard library raises for a damaged zip or gzip."""


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(path, "", "this is a folder, and a file is needed")
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            fits = os.fstat(file.fileno()).st_size <= limit_bytes
            data = file.read(limit_bytes + 1) if fits else b""
    except OSError as error:
        raise InputError(path, "", f"cannot be read: {error.strerror}") from None
    if not fits or len(data) > limit_bytes:
        raise InputError(path, "", f"larger than the limit of {limit_bytes // MEGABYTE} MB")
    return data


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name to write to. It replaces `path` on success, so that no file is left half written."""
    # A link keeps pointing at the file, rather than being replaced by it.
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{target.stem[:40]}.{secrets.token_hex(4)}{target.suffix[:16]}"
    try:
        _make_room(path, target)
        yield temporary
        temporary.replace(target)
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def _make_room(path: Path, target: Path) -> None:
    if target.exists() and not target.is_file():
        kind = "a folder" if target.is_dir() else "not a regular file"
        raise InputError(path, "", f"cannot be written: it is {kind}")
    if (nearest := next((each for each in target.parents if each.exists()), target)).is_file():
        raise InputError(path, "", f"cannot be written: {nearest} is a file, and a folder is needed")
    target.parent.mkdir(parents=True, exist_ok=True)


def write_file(path: Path, data: bytes | str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data.encode() if isinstance(data, str) else data)
