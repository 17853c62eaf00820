"""Zip files: written to the same bytes on any machine and day, and unpacked with a bound on memory."""

import io
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from rotorwash.base.errors import InputError
from rotorwash.base.files import ARCHIVE_DAMAGE

_DIRECTORY_MARK = b"PK\x01\x02"
_UNIX = 3


def zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            # Its date stays at the default of 1980.
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def most_members(data: bytes) -> int:
    """An upper bound that is quick to find. Listing a million members takes seconds."""
    return data.count(_DIRECTORY_MARK)


def why_not_unpack(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & 1:
        return "this is locked with a password"
    # The other methods unpack without bound, whatever size the member declares.
    is_usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return "" if is_usual else "this is packed by a method other than deflate"


def unpacked(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that it declares."""
    if cause := why_not_unpack(member):
        raise InputError(path, member.filename, cause)
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except ARCHIVE_DAMAGE:
        raise InputError(path, member.filename, "damaged: it does not unpack to what was stored") from None
