"""A glTF file's JSON and its bytes, from inside it or from its own folder and nowhere else."""

import base64
import codecs
import os
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

import msgspec

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.files import MEGABYTE, read_bytes
from rotorwash.base.reading import legible
from rotorwash.content import lookup
from rotorwash.content.models.schema import Gltf, Head

T = TypeVar("T")

SIZE_LIMIT_BYTES = 64 * MEGABYTE
"""Of a model's file and all that it names, together."""
EXTENSIONS = ("KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform")

_JSON, _BINARY = b"JSON", b"BIN\0"


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        if os.path.lexists(path) and not is_file(path):
            raise self.error("", "not a regular file")
        data = read_bytes(path, SIZE_LIMIT_BYTES)
        self._spent_bytes = len(data)
        text, self._binary = self._chunks(memoryview(data)) if data[:4] == b"glTF" else (data, None)
        text = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\0")
        if not text.lstrip().startswith(b"{"):
            raise self.error("", "not a glTF model" if data else "the file is empty")
        head = self._decoded(text, Head)
        if not head.asset.version.startswith("2.") or head.asset.min_version != "2.0":
            version = max(head.asset.version, head.asset.min_version, key=lambda each: each != "2.0")
            raise self.unsupported("asset", f"glTF version {quoted(version)}", "export it as glTF 2.0")
        if unknown := [name for name in head.extensions_required if name not in EXTENSIONS]:
            raise self.unsupported("extensionsRequired", ", ".join(map(quoted, unknown[:5])))
        self.gltf = self._decoded(text, Gltf)
        self._buffers: dict[int, memoryview] = {}

    def error(self, place: str, cause: str) -> InputError:
        return InputError(self.path, place, cause)

    def unsupported(
        self, place: str, feature: str, advice: str = "export the model without it"
    ) -> InputError:
        return self.error(place, f"{feature} is not supported; {advice}")

    def item(self, items: Sequence[T], name: str, index: int) -> T:
        if index >= len(items):
            raise self.error(f"{name}[{index}]", f"is referred to, but the file has {len(items)} of them")
        return items[index]

    def view(self, index: int) -> memoryview:
        view = self.item(self.gltf.buffer_views, "bufferViews", index)
        data = self._buffer(view.buffer)[view.byte_offset :][: view.byte_length]
        if len(data) < view.byte_length:
            raise self.error(f"bufferViews[{index}]", "runs past the end of its buffer")
        return data

    def fetch(self, uri: str, place: str) -> bytes:
        if uri[:5].casefold() == "data:":
            kind, _, payload = uri.partition(",")
            if not kind.endswith(";base64"):
                raise self.unsupported(place, "a data URI that is not base64", "export it again")
            try:
                return base64.b64decode(payload, validate=True)
            except ValueError:
                raise self.error(place, "its base64 data is cut short or damaged") from None
        path = file_within(self.path.parent, unquote(uri))
        if path is None:
            raise self.error(place, f"{quoted(uri)} is outside the model's own folder; copy it in")
        if not is_file(path):
            raise self.error(place, f"{quoted(uri)} is missing from the model's folder")
        data = read_bytes(path, SIZE_LIMIT_BYTES)
        self._spent_bytes += len(data)
        if self._spent_bytes > SIZE_LIMIT_BYTES:
            raise self.error(place, f"the model is over the limit of {SIZE_LIMIT_BYTES // MEGABYTE} MB")
        return data

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            buffer, place = self.item(self.gltf.buffers, "buffers", index), f"buffers[{index}]"
            if buffer.uri is not None:
                data = memoryview(self.fetch(buffer.uri, place))
            elif index == 0 and self._binary is not None:
                data = self._binary
            else:
                raise self.error(place, "has no data")
            if len(data) < buffer.byte_length:
                raise self.error(place, f"cut short: {len(data):,} bytes of {buffer.byte_length:,}")
            self._buffers[index] = data[: buffer.byte_length]
        return self._buffers[index]

    def _chunks(self, data: memoryview) -> tuple[bytes, memoryview | None]:
        if len(data) < 20:
            raise self.error("", "cut short within its header")
        version, length, text_length, kind = struct.unpack_from("<III4s", data, 4)
        if version != 2:
            raise self.unsupported("", f"binary glTF version {version}", "export it as glTF 2.0")
        if len(data) < (length := max(length, 20 + text_length)):
            raise self.error("", f"cut short: {len(data):,} bytes of {length:,}")
        if kind != _JSON:
            raise self.error("", "damaged: it does not begin with its JSON")
        text, rest = bytes(data[20 : 20 + text_length]), data[20 + text_length : length]
        if rest[4:8] != _BINARY:
            return text, None
        return text, rest[8 : 8 + int.from_bytes(rest[:4], "little")]

    def _decoded(self, text: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$")
            raise self.error(legible(place.strip(".`")), legible(cause[:1].lower() + cause[1:])) from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self.error("", f"cut short or damaged: {error}") from None
        except RecursionError:
            raise self.error("", "its JSON is nested too deeply") from None


def is_file(path: Path) -> bool:
    """Never a pipe, which could block. A name that the system cannot hold is simply not there."""
    try:
        return path.is_file()
    except OSError:
        return False


def file_within(folder: Path, name: str) -> Path | None:
    """None for an address, an absolute path, or a name or a link that leads out of the folder."""
    if not name.isprintable() or ":" in name or re.match(r"[/\\~]", name) or len(name) > 1000:
        return None
    path = lookup.as_path(name, folder)
    return path if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)) else None
