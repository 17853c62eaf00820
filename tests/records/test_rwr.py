import math
import random
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from recordings import edit_member, replace_member, short_flight

from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE
from rotorwash.protocol.commands import Press
from rotorwash.protocol.events import Refused
from rotorwash.records.formats import archive
from rotorwash.records.formats.planes import to_planes
from rotorwash.records.rwr import read_recording, write_recording

MEMBERS = [
    "recording.json",
    "mission.toml",
    "catalogue.json",
    "commands.msgpack",
    "events.msgpack",
    "track.msgpack",
    "battle.msgpack",
    "changes.msgpack",
    "digests.json",
    "snapshots.msgpack",
]


@pytest.fixture
def sortie(tmp_path: Path) -> Path:
    write_recording(tmp_path / "sortie.rwr", short_flight())
    return tmp_path / "sortie.rwr"


def refusal(path: Path) -> str:
    with pytest.raises(InputError) as caught:
        read_recording(path)
    assert str(caught.value).startswith(str(path))
    return str(caught.value).removeprefix(f"{path}: ")


def test_what_is_read_is_written_again_to_the_same_bytes(sortie: Path, tmp_path: Path) -> None:
    recording = read_recording(sortie)
    write_recording(tmp_path / "again.rwr", recording)
    assert (tmp_path / "again.rwr").read_bytes() == sortie.read_bytes()
    for name, column in short_flight().track.columns.items():
        assert np.array_equal(recording.track.columns[name], column)


def test_a_refused_command_keeps_its_nan_or_its_unknown_key(sortie: Path) -> None:
    recording = read_recording(sortie)
    given = next(each.command for each in recording.commands if each.tick == 1900)
    refused = next(each.command for each in recording.events if isinstance(each, Refused))
    for command in (given, refused):
        assert math.isnan(command.collective)
        assert command.cyclic_right == math.inf
    assert Press("sideways") in [each.command for each in recording.commands]
    assert Press("sideways") in [each.command for each in recording.events if isinstance(each, Refused)]


def test_a_track_with_other_columns_still_opens(sortie: Path) -> None:
    edit_member(
        sortie, "track.msgpack", lambda track: track["columns"].update(hook=track["columns"].pop("torque"))
    )
    columns = read_recording(sortie).track.columns
    assert "hook" not in columns
    assert not columns["torque"].any()
    assert np.array_equal(columns["z_m"], short_flight().track.columns["z_m"])


@pytest.mark.parametrize("member", MEMBERS)
def test_a_missing_or_garbled_member_is_named(sortie: Path, member: str) -> None:
    replace_member(sortie, member, b"\xc1\xff{")
    assert refusal(sortie).startswith(f"{member}: not valid")
    replace_member(sortie, member, None)
    assert refusal(sortie).startswith(f"{member}: missing")


def filled(column: str, value: float) -> Callable[[Any], object]:
    def fill(track: Any) -> None:
        values = np.full(len(track["columns"][column]) // 4, value, np.float32)
        track["columns"][column] = to_planes(values.view(np.int32))

    return fill


@pytest.mark.parametrize(
    ("member", "edit", "message"),
    [
        ("recording.json", lambda m: m.update(format=2, more=1), "format: version 2 needs a newer Rotorwash"),
        ("recording.json", lambda m: m.update(sead=1), "unknown field `sead`"),
        ("recording.json", lambda m: m.update(seed=-1), "$.seed"),
        ("recording.json", lambda m: m.update(ticks=10**15), "need more rows than the limit"),
        ("recording.json", lambda m: m.update(ticks=9000), "a flight of 9,000 ticks needs"),
        ("recording.json", lambda m: m.update(aircraft="uh-61"), "no aircraft is called 'uh-61'"),
        ("catalogue.json", lambda c: c.update(authority="MINE"), "'MINE' is refused"),
        ("commands.msgpack", lambda c: c.reverse(), "commands.msgpack, entry 2: its tick must be"),
        ("commands.msgpack", lambda c: c[0][1].update(command="Teleport"), "Teleport"),
        ("events.msgpack", lambda e: e[0].update(tick=-1), "events.msgpack, entry 1"),
        ("snapshots.msgpack", lambda s: s.update(dict.fromkeys(range(100_001), b"")), "length <= 100000"),
        ("track.msgpack", lambda t: t["columns"].pop("x_m"), "column x_m: missing"),
        ("track.msgpack", filled("z_m", math.nan), "column z_m: nan at tick 0"),
        ("track.msgpack", filled("phase", 48), "column phase"),
        ("track.msgpack", filled("waypoint", 48), "column waypoint"),
        ("track.msgpack", filled("attitude_w", 48), "is no rotation"),
    ],
)
def test_wrong_contents_get_their_place_and_cause(
    sortie: Path, member: str, edit: Callable[[Any], object], message: str
) -> None:
    edit_member(sortie, member, edit)
    assert message in refusal(sortie)


def test_a_file_cut_anywhere_says_so(sortie: Path) -> None:
    data = sortie.read_bytes()
    for size in (1, 3, 30, len(data) // 2, len(data) - 30, len(data) - 1):
        sortie.write_bytes(data[:size])
        assert refusal(sortie).startswith(f"byte {size:,}: the file is cut short")


def test_a_flipped_bit_is_refused_or_changes_nothing(sortie: Path, tmp_path: Path) -> None:
    data, draw, refused = sortie.read_bytes(), random.Random(1), 0
    # Most of them in the list of contents, where each byte means something else.
    for place in [*draw.sample(range(len(data)), 40), *draw.sample(range(len(data) - 520, len(data)), 120)]:
        sortie.write_bytes(data[:place] + bytes([data[place] ^ 1 << draw.randrange(8)]) + data[place + 1 :])
        try:
            write_recording(tmp_path / "again.rwr", read_recording(sortie))
        except InputError:
            refused += 1
        else:
            assert (tmp_path / "again.rwr").read_bytes() == data
    assert refused > 80


def test_a_member_that_unpacks_too_large_is_refused(sortie: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    replace_member(sortie, "mission.toml", bytes(9 * MEGABYTE))
    assert refusal(sortie) == "mission.toml: unpacks to more than the limit of 8 MB"
    monkeypatch.setattr(archive, "UNPACKED_LIMIT_BYTES", 2 * MEGABYTE)
    assert refusal(sortie) == "mission.toml: unpacks to more than the limit of 2 MB"


def test_packing_that_has_no_bound_is_refused(sortie: Path) -> None:
    replace_member(sortie, "digests.json", b"{}", zipfile.ZIP_BZIP2)
    assert "other than deflate" in refusal(sortie)


def test_a_zip_of_very_many_members_is_refused(sortie: Path) -> None:
    with zipfile.ZipFile(sortie, "a") as many:
        for number in range(archive.MEMBER_LIMIT):
            many.writestr(str(number), b"")
    assert "more members than the limit" in refusal(sortie)


def test_a_file_too_large_to_read_never_replaces_a_good_one(
    sortie: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    before = sortie.read_bytes()
    monkeypatch.setattr(archive, "FILE_LIMIT_BYTES", 1000)
    with pytest.raises(InputError, match="would pass the limit"):
        write_recording(sortie, short_flight())
    assert sortie.read_bytes() == before
