"""Finds files to import in folders and archives, and unpacks them within a limit."""

import gzip
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from rotorwash.base.errors import InputError
from rotorwash.base.files import ARCHIVE_DAMAGE
from rotorwash.base.reading import legible
from rotorwash.base.zips import why_not_unpack

UNPACKED_LIMIT_BYTES = 1_000_000_000
MEMBER_LIMIT = 20_000

_GZIP = b"\x1f\x8b\x08"
_TOO_LARGE = f"the limit is {UNPACKED_LIMIT_BYTES / 1e9:g} GB"


class Source(NamedTuple):
    """A file that has been found, but not yet read."""

    path: Path
    member: str = ""
    """Its name in the zip, if it is in one."""
    is_alone: bool = True
    """The zip holds no other like it."""

    @property
    def name(self) -> str:
        return last_part(self.member) or self.path.name

    @property
    def is_plain(self) -> bool:
        return not self.member and not _starts_with(self.path, _GZIP)

    def error(self, cause: str, place: str = "") -> InputError:
        return InputError(self.path, ", ".join(filter(None, (legible(self.member), place))), cause)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        with reading(self.path, self.member):
            if not self.member:
                with self.path.open("rb") if self.is_plain else gzip.open(self.path) as file:
                    yield cast(IO[bytes], file)
                return
            with zipfile.ZipFile(self.path) as archive:
                entry = archive.getinfo(self.member)
                if cause := why_not_unpack(entry):
                    raise self.error(f"{cause}; unzip it first")
                with archive.open(entry) as member:
                    yield member

    def start(self, count: int) -> bytes:
        """No more than so many bytes, whatever the file would unpack to."""
        with self.opened() as file:
            return file.read(count)

    def whole(self) -> bytes:
        if (
            self._stated_bytes() > UNPACKED_LIMIT_BYTES
            or len(data := self.start(UNPACKED_LIMIT_BYTES + 1)) > UNPACKED_LIMIT_BYTES
        ):
            raise self.error(
                f"this is too large{'' if self.is_plain else ' when it is unpacked'}; {_TOO_LARGE}"
            )
        return data

    def beside(self, suffix: str) -> "Source | None":
        """The file of the same name with another ending, in any letter case."""
        wanted = self.name.casefold().removesuffix(".gz").rpartition(".")[0] + suffix
        with reading(self.path, self.member):
            if not self.member:
                files = (
                    each for each in sorted(self.path.parent.iterdir()) if each.name.casefold() == wanted
                )
                return next((Source(each) for each in files if each.is_file()), None)
            with zipfile.ZipFile(self.path) as archive:
                names = (each for each in archive.namelist() if last_part(each).casefold() == wanted)
                return next((Source(self.path, each) for each in names), None)

    def _stated_bytes(self) -> int:
        with reading(self.path, self.member):
            if self.member:
                with zipfile.ZipFile(self.path) as archive:
                    return archive.getinfo(self.member).file_size
            if self.is_plain:
                return self.path.stat().st_size
            with self.path.open("rb") as file:
                file.seek(-4, 2)
                return int.from_bytes(file.read(), "little")


def find_sources(path: Path, endings: tuple[str, ...], what: str) -> list[Source]:
    """The file itself, or those with these endings in a zip or a folder. `what` says which to give."""
    with reading(path, ""):
        if path.is_dir():
            packed = (*endings, *(f"{each}.gz" for each in endings), ".zip")
            files = [
                each for each in sorted(path.iterdir()) if _is_named(each.name, packed) and each.is_file()
            ]
            if not files:
                raise InputError(path, "", f"this folder holds nothing to import; {what}")
            return [source for each in files for source in find_sources(each, endings, what)]
        if not path.is_file():
            raise InputError(path, "", "not a regular file" if path.exists() else "there is no such file")
        if not _starts_with(path, b"PK"):
            return [Source(path)]
        with zipfile.ZipFile(path) as archive:
            entries = [each for each in archive.infolist() if _is_named(last_part(each.filename), endings)]
    if not entries:
        raise InputError(path, "", f"this zip holds nothing to import; {what}")
    if len(entries) > MEMBER_LIMIT:
        raise InputError(path, "", f"holds {len(entries):,} tiles; the limit is {MEMBER_LIMIT:,}")
    if (size := sum(each.file_size for each in entries)) > UNPACKED_LIMIT_BYTES:
        cause = f"this unpacks to {size / 1e9:,.1f} GB, and {_TOO_LARGE}; unzip the part that you need"
        raise InputError(path, "", cause)
    return [Source(path, each.filename, len(entries) == 1) for each in entries]


@contextmanager
def reading(path: Path, member: str) -> Iterator[None]:
    try:
        yield
    except ARCHIVE_DAMAGE:
        raise InputError(
            path, legible(member), "the archive is damaged or cut short; fetch it again"
        ) from None
    except OSError as error:
        raise InputError(path, legible(member), f"cannot be read: {error.strerror or error}") from None


def is_a_web_page(data: bytes) -> bool:
    return data[:100].lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml"))


def last_part(member: str) -> str:
    return member.replace("\\", "/").rpartition("/")[2]


def _starts_with(path: Path, mark: bytes) -> bool:
    """Browsers unpack and rename downloads, so the content says how a file is packed, not its name."""
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def _is_named(name: str, endings: tuple[str, ...]) -> bool:
    # macOS adds a hidden twin of each file to a zip or a memory stick.
    return name.casefold().endswith(endings) and not name.startswith(".")
