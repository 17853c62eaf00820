"""Reading and writing whole files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rotorwash.base.errors import InputError

MEGABYTE = 1024 * 1024


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(path, "", "this is a folder, and a file is needed")
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise InputError(path, "", f"cannot be read: {error.strerror}") from None
    if len(data) > limit_bytes:
        raise InputError(path, "", f"larger than the limit of {limit_bytes // MEGABYTE} MB")
    return data


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name to write to. It replaces `path` on success, so that no file is left half written."""
    temporary = path.parent / f".{path.stem}.{os.getpid()}{path.suffix}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise InputError(path, "", f"cannot be written: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_file(path: Path, data: bytes | str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data.encode() if isinstance(data, str) else data)
