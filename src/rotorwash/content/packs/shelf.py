"""Builds, installs and removes packs. A pack is checked whole before anything is put in its place."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rotorwash.base import folders
from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.base.files import write_file
from rotorwash.base.zips import zipped
from rotorwash.content.lookup import installed_packs, packs_folder
from rotorwash.content.packs.members import Members
from rotorwash.content.packs.pack import Pack, check_pack, clashes
from rotorwash.content.scenario import Scenario


def check_members(
    source: Path, members: Members, try_to_start: Callable[[Scenario], object] | None = None
) -> Pack:
    with _laid_out(source, members, None) as folder:
        return check_pack(folder, try_to_start)


def build_pack(
    source: Path, members: Members, out: Path | None, try_to_start: Callable[[Scenario], object] | None = None
) -> tuple[Pack, Path]:
    """Without `out`, the zip is named for the pack's id."""
    pack = check_members(source, members, try_to_start)
    out = out or Path(f"{pack.id}.zip")
    write_file(out, zipped(dict(sorted(members.files.items()))))
    return pack, out


def install_pack(source: Path, members: Members, replace: bool = False) -> tuple[Pack, Path]:
    with _laid_out(source, members, packs_folder()) as folder:
        pack = check_pack(folder)
        target = packs_folder() / pack.id
        if os.path.lexists(target) and not replace:
            cause = f"the pack {quoted(pack.id)} is already installed; --replace puts this one in its place"
            raise InputError(source, "", cause)
        faults = clashes(folder, folders.home(), "of your own")
        for other in installed_packs():
            faults += clashes(folder, other, f"in the pack {quoted(other.name)}") if other != target else []
        if faults:
            raise InputError.of(faults)
        _swap(folder, target)
    return pack, target


def remove_pack(pack_id: str) -> Path:
    known = {each.name.casefold(): each for each in installed_packs()}
    if not (folder := known.get(pack_id.strip().casefold())):
        raise InputError("", "", f"no pack is called {quoted(pack_id)}{suggestion(pack_id, known)}")
    # It is out of sight at once, however long the deleting takes.
    with tempfile.TemporaryDirectory(prefix=".removing-", dir=packs_folder()) as aside:
        folder.rename(Path(aside, "old"))
    return folder


@contextmanager
def _laid_out(source: Path, members: Members, under: Path | None) -> Iterator[Path]:
    """The files in a temporary folder. Faults that are found there are told of the source."""
    try:
        if under:
            under.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".installing-", dir=under))
    except OSError as error:
        raise InputError(under or tempfile.gettempdir(), "", f"cannot be written: {error.strerror}") from None
    folder = scratch / "new"
    try:
        for name, data in members.files.items():
            write_file(folder / name, data)
        yield folder
    except InputError as error:
        faults = [Fault(*(part.replace(str(folder), str(source)) for part in each)) for each in error.faults]
        raise InputError.of(faults) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        if under:
            with suppress(OSError):
                under.rmdir()


def _swap(folder: Path, target: Path) -> None:
    old = folder.with_name("old")
    try:
        if os.path.lexists(target):
            target.rename(old)
        folder.rename(target)
    finally:
        if os.path.lexists(old) and not os.path.lexists(target):
            old.rename(target)
