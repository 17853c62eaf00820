"""The bytes of a save: a mark, a checksum and a label, each on a line, and then its fields by name."""

import hashlib
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.files import MEGABYTE, read_bytes
from rotorwash.base.reading import legible

T = TypeVar("T")

LIMIT_BYTES = 128 * MEGABYTE
_MARK = b"Rotorwash save"
_LONGEST_LABEL = 4096
_Word = Annotated[str, Meta(pattern=r"^[\w.+ -]{0,40}\Z")]


class Label(Struct, frozen=True):
    """Later releases may add to it, and this one must still be able to tell that they are later."""

    kind: _Word
    version: Annotated[int, Meta(ge=1, le=1_000_000)]
    edition: _Word
    """Empty for a file that was written outside both namespaces."""
    release: _Word


class Envelope(NamedTuple):
    label: Label
    body: bytes
    """MessagePack."""

    def head(self) -> bytes:
        """All that comes before the body, which may be too large to copy."""
        label = msgspec.json.encode(self.label) + b"\n"
        return b"\n".join((_MARK, _checksum(label, self.body), label))

    def sealed(self) -> bytes:
        return self.head() + self.body


def open_envelope(path: Path) -> Envelope:
    """Of any kind, format and edition."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise InputError(path, "", "this is not a regular file")
    mark, _, rest = read_bytes(path, LIMIT_BYTES).partition(b"\n")
    checksum, _, contents = rest.partition(b"\n")
    if mark != _MARK:
        raise InputError(path, "", "this is not a Rotorwash save, or its beginning is damaged")
    if checksum != _checksum(contents):
        raise InputError(path, "", "the save is damaged: its checksum does not match")
    label, _, body = contents.partition(b"\n")
    try:
        return Envelope(msgspec.json.decode(label[:_LONGEST_LABEL], type=Label), body)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise InputError(path, "", "the save is damaged: its label cannot be read") from None


def fields_of(path: Path, body: bytes) -> Any:
    return _decoded(path, body, Any)


def value_of(path: Path, body: bytes, form: type[T]) -> T:
    """Every field must be there, even one that has a default, and no other."""
    value: T = _decoded(path, body, form)
    if (again := msgspec.msgpack.encode(value)) != body:
        _require_same_fields(path, fields_of(path, body), fields_of(path, again), "")
    return value


def _decoded(path: Path, body: bytes, form: Any) -> Any:
    try:
        return msgspec.msgpack.decode(body, type=form)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        raise InputError(
            path, legible(place.strip(".`")), f"the save is not valid: {legible(cause)}"
        ) from None
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise InputError(path, "", "the save is damaged: its fields cannot be read") from None


def _require_same_fields(path: Path, stored: object, wanted: object, place: str) -> None:
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in (*stored, *wanted):
            if key not in stored or key not in wanted:
                fault = "is unknown" if key in stored else "is missing"
                raise InputError(path, place, f"the save is not valid: the field {quoted(key)} {fault}")
            _require_same_fields(path, stored[key], wanted[key], legible(f"{place}.{key}".lstrip(".")))
    elif isinstance(stored, list) and isinstance(wanted, list):
        if len(stored) != len(wanted):
            raise InputError(path, place, f"the save is not valid: it needs {len(wanted)} values here")
        for index, (one, other) in enumerate(zip(stored, wanted, strict=True)):
            _require_same_fields(path, one, other, f"{place}[{index}]")


def _checksum(*contents: bytes) -> bytes:
    digest = hashlib.sha256()
    for each in contents:
        digest.update(each)
    return digest.hexdigest().encode()
