"""Opens a file into plain data, and seals it again, so that a change gets past its checksums."""

import gzip
import io
import json
import re
import struct
import tomllib
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import tomli_w
from msgspec import convert, msgpack

from rotorwash.base.zips import zipped
from rotorwash.career.saves.envelope import Envelope, Label
from rotorwash.records.formats.planes import from_planes, to_planes


class Opened(NamedTuple):
    content: Any
    sealed: Callable[[Any], bytes]


def opened(name: str, data: bytes) -> Opened | None:
    """None if it has no structure that is known, or has lost it to an earlier change."""
    for form in (_by_its_mark, _by_its_name, _message_pack, _planes):
        with suppress(Exception):
            if found := form(name, data):
                return found
    return None


def _by_its_mark(_name: str, data: bytes) -> Opened | None:
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return Opened({each: archive.read(each) for each in archive.namelist()}, zipped)
    if data.startswith(b"\x1f\x8b"):
        return Opened(gzip.decompress(data), lambda content: gzip.compress(content, 1, mtime=0))
    if data.startswith(b"\x78\x01"):
        return Opened(zlib.decompress(data), lambda content: zlib.compress(content, 1))
    if data.startswith(b"{"):
        return Opened(json.loads(data), lambda content: json.dumps(content).encode())
    marks = {b"Rotorwash save": _save, b"glTF": _glb, b"\x89PNG": _png, b"\x93NUMPY": _npy}
    return next((form(data) for mark, form in marks.items() if data.startswith(mark)), None)


def _by_its_name(name: str, data: bytes) -> Opened | None:
    if name.endswith(".toml"):
        return Opened(tomllib.loads(data.decode()), lambda content: tomli_w.dumps(content).encode())
    if name.removesuffix(".gz").endswith((".dat", ".asc")):
        rows = [[_as_a_number(word) for word in line.split()] for line in data.decode().splitlines()]
        return Opened(rows, lambda rows: "".join(" ".join(map(str, row)) + "\n" for row in rows).encode())
    return None


def _as_a_number(word: str) -> str | float:
    return json.loads(word) if re.fullmatch(r"-?(0|[1-9]\d{0,9})(\.\d+)?", word) else word


def _message_pack(_name: str, data: bytes) -> Opened | None:
    content = msgpack.decode(data)
    return Opened(content, msgpack.encode) if isinstance(content, dict | list) else None


def _planes(name: str, data: bytes) -> Opened | None:
    """A recording's column. The member that it lies in names no file."""
    if "." in name or not 0 < len(data) < 100_000:
        return None
    return Opened(from_planes(data).tolist(), lambda values: to_planes(np.array(values, np.int32)))


def _save(data: bytes) -> Opened:
    _, _, label, body = data.split(b"\n", 3)
    content = {"label": json.loads(label), "body": msgpack.decode(body)}
    return Opened(
        content, lambda new: Envelope(convert(new["label"], Label), msgpack.encode(new["body"])).sealed()
    )


def _glb(data: bytes) -> Opened:
    length = int.from_bytes(data[12:16], "little")

    def sealed(content: dict[str, Any]) -> bytes:
        chunks = ((b"JSON", json.dumps(content["json"]).encode()), (b"BIN", content["data.bin"]))
        body = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    return Opened({"json": json.loads(data[20 : 20 + length]), "data.bin": data[28 + length :]}, sealed)


def _png(data: bytes) -> Opened:
    header, at, chunks = list(struct.unpack_from(">2I5B", data, 16)), 33, {}
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[f"{kind.decode()}.bin"], at = data[at + 8 : at + 8 + length], at + 12 + length

    def sealed(content: dict[str, Any]) -> bytes:
        content = content | {"IHDR": struct.pack(">2I5B", *content["IHDR"])}
        named = (kind[:4].encode() + chunk for kind, chunk in content.items())
        return data[:8] + b"".join(
            struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in named
        )

    return Opened({"IHDR": header, **chunks}, sealed)


def _npy(data: bytes) -> Opened:
    grid = np.load(io.BytesIO(data))

    def sealed(content: dict[str, Any]) -> bytes:
        header = content["header"] | {"shape": tuple(content["header"]["shape"])}
        text = repr(header).encode() + b"\n"
        with np.errstate(all="ignore"):
            rows = np.array(content["rows"], grid.dtype)
        return data[:8] + struct.pack("<H", len(text)) + text + rows.tobytes()

    header = {"descr": grid.dtype.str, "fortran_order": False, "shape": list(grid.shape)}
    return Opened({"header": header, "rows": grid.tolist()}, sealed)
