"""Saves on disk: strict loading, upgrades, and what no accident may destroy."""

import os
import pickle
import random
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from careers import AWKWARD_NAMES, profile_of, rewrite, saved
from msgspec import Struct

from rotorwash.base.errors import InputError
from rotorwash.career.saves.envelope import Envelope, open_envelope
from rotorwash.career.saves.folders import delete, survey
from rotorwash.career.saves.formats import STEPS
from rotorwash.career.saves.profiles import Claim, load_profile, save_profile
from rotorwash.career.saves.store import folder_of, namespace, read_stored, write_stored
from rotorwash.career.saves.upgrades import form_of

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs fork, links or resource limits")

# Each child saves two profiles by turns until it is killed. Forking spares 200 imports, and ten run at once.
KILLER = """
import os, random, signal, time
from careers import saved
from msgspec.structs import replace
from rotorwash.career.saves.profiles import Claim, load_profile, save_profile
luck, lanes = random.Random(1), []
for old, path in (saved(seed=each) for each in range(10)):
    lanes.append((path.parent, [old, replace(old, memorial=old.wingmen * 30)]))
for _ in range(20):
    begun, tell = os.pipe()
    children = []
    for folder, both in lanes:
        if not (child := os.fork()):
            claim = Claim(folder)
            os.write(tell, b".")
            for each in both[::-1] * 10_000:
                save_profile("3d", each)
            os._exit(0)
        children.append(child)
    os.close(tell)
    for _ in children:
        os.read(begun, 1)
    os.close(begun)
    for child in children:
        time.sleep(luck.uniform(0.0, 0.002))
        os.kill(child, signal.SIGKILL)
    for child, (folder, both) in zip(children, lanes):
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        print(both.index(load_profile(folder)), len(os.listdir(folder)) - 1, flush=True)
"""


def everything(folder):
    return {
        each: each.read_bytes() for each in folder.rglob("*") if each.is_file() and each.suffix != ".lock"
    }


@posix_only
def test_200_kills_while_saving_each_leave_the_old_save_or_the_new_and_the_litter_is_tidied():
    paths = os.pathsep.join(map(os.path.abspath, sys.path))
    done = subprocess.run(
        [sys.executable, "-c", KILLER], capture_output=True, text=True, env=os.environ | {"PYTHONPATH": paths}
    )
    assert done.returncode == 0, done.stderr
    which, litter = zip(*map(str.split, done.stdout.splitlines()), strict=True)
    assert (len(which), set(which)) == (200, {"0", "1"})
    # Some were killed in the middle of a file, and the next always cleared it away.
    assert set(litter) == {"0", "1"}


@posix_only
def test_a_disk_that_fills_up_is_reported_and_the_earlier_save_stands(home):
    import resource

    profile, path = saved()
    before, limits = everything(home), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(InputError, match=r"cannot be written: .*any earlier save is as it was"):
            save_profile("3d", profile_of("Another Name"))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (everything(home), load_profile(path.parent)) == (before, profile)


def test_any_flipped_bit_or_cut_is_refused_and_the_file_is_left_alone():
    _, path = saved()
    whole, luck = path.read_bytes(), random.Random(1)
    for at in (*range(0, 160, 3), *luck.sample(range(len(whole)), 40)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << luck.randrange(8)]) + whole[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(InputError, match="damaged"):
                load_profile(path.parent)
            assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("edit", "label", "words"),
    [
        (dict, {"version": 2}, "newer Rotorwash"),
        (dict, {"kind": "sortie"}, "holds a sortie"),
        (lambda fields: fields.pop("lessons"), {}, "missing required field `lessons`"),
        (lambda fields: fields["pilot"].update(luck=1), {}, "unknown field `luck`"),
        (lambda fields: fields["wingmen"][1].update(rank="GEN"), {}, r"wingmen\[1\].rank"),
        (lambda fields: fields["pilot"].update(name="a\x1b[2J"), {}, "pilot.name"),
        (lambda fields: fields.update(id="../../x"), {}, "id: the save is not valid"),
        (lambda fields: fields.update(id="0123abcd"), {}, "must be named 0123abcd"),
    ],
)
def test_a_save_that_is_not_exactly_of_this_format_is_refused(edit, label, words):
    _, path = saved()
    rewrite(path, edit, **label)
    with pytest.raises(InputError, match=words):
        load_profile(path.parent)
    assert survey("3d")[0].profile is None


def test_no_default_is_guessed_and_no_field_dropped_even_where_a_struct_would_allow_it(tmp_path):
    class Lax(Struct):
        fuel: float = 1.0

    for stored, words in (({}, "'fuel' is missing"), ({"fuel": 0.5, "oil": 1}, "'oil' is unknown")):
        write_stored(path := tmp_path / "lax.rws", "lax", 1, [stored])
        with pytest.raises(InputError, match=words):
            read_stored(path, "lax", list[Lax])


def test_a_shared_save_runs_no_code_and_cannot_nest_without_end(tmp_path):
    class Mischief:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    _, path = saved()
    label = open_envelope(path).label
    for body in (pickle.dumps(Mischief()), b"\x91" * 1_000_000):
        path.write_bytes(Envelope(label, body).sealed())
        with pytest.raises(InputError, match="the save is"):
            load_profile(path.parent)
    assert not list(tmp_path.iterdir())


@posix_only
def test_links_in_a_shared_folder_lead_no_write_or_deletion_outside_it(tmp_path):
    _, path = saved()
    shutil.move(path, outside := tmp_path / "outside.rws")
    path.symlink_to(outside)
    (path.parent / ".unfinished-trap").symlink_to(tmp_path)
    (path.parent / "more").symlink_to(tmp_path)
    before = everything(tmp_path)
    with closing(Claim(path.parent)):
        save_profile("3d", profile_of("Another Name"))
    delete(survey("3d")[0])
    assert (everything(tmp_path), path.parent.exists()) == (before, False)


def test_a_profile_that_is_moved_to_the_other_edition_is_refused_with_advice():
    profile, path = saved("3d")
    assert survey("2d") == []
    shutil.copytree(path.parent, moved := folder_of("2d", profile.id))
    with pytest.raises(
        InputError, match=r"belongs to the 3D edition; move it back .* `rotorwash saves copy`"
    ):
        load_profile(moved)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_is_just_a_name_in_files_and_in_the_terminal(name, cli, home):
    profile, _ = saved("3d", name)
    assert cli("saves", "copy", name).status == 0
    listed = cli("saves", "list", "--json").json
    assert [(each["edition"], each["pilot"]["name"]) for each in listed] == [("2d", name), ("3d", name)]
    assert cli("saves", "list").out.count(name) == 2
    assert {each.relative_to(home).as_posix() for each in everything(home)} == {
        f"saves/2d/{listed[0]['id']}/profile.rws",
        f"saves/3d/{profile.id}/profile.rws",
    }


def test_a_copy_takes_the_saved_sorties_and_replaces_nothing(cli):
    profile, path = saved("2d")
    write_stored(path.with_name("sortie-quick.rws"), "sortie", 1, {"state": b"\0\1"})
    assert [cli("saves", "copy", "ada quinn", "--to", "3d").status for _ in range(2)] == [0, 0]
    copies = survey("3d")
    assert [each.profile.wingmen for each in copies] == [profile.wingmen] * 2
    assert read_stored(copies[0].folder / "sortie-quick.rws", "sortie", dict) == {"state": b"\0\1"}
    assert "fits several profiles" in cli("saves", "copy", "Ada Quinn").err
    assert "did you mean 'Ada Quinn'" in cli("saves", "copy", "Ada Quin").err


@pytest.fixture
def older(monkeypatch):
    """A save of format 1, in a release whose format 3 is today's."""
    profile, path = saved()
    rewrite(path, lambda fields: fields.update(passed=fields.pop("lessons")))
    steps = (
        lambda fields: {"taught": fields.pop("passed")} | fields,
        lambda fields: {"lessons": fields.pop("taught")} | fields,
    )
    monkeypatch.setitem(STEPS, "profile", steps)
    return profile, path


def test_an_older_save_is_refused_until_it_is_upgraded_step_by_step_and_the_original_is_kept(older, cli):
    profile, path = older
    original = path.read_bytes()
    with pytest.raises(InputError, match=r"older save \(format 1, and this release reads 3\).*saves upgrade"):
        load_profile(path.parent)
    assert cli("saves", "list", "--json").json[0]["files"][0]["state"] == "older"
    assert (cli("saves", "copy", profile.id).status, namespace("2d").exists()) == (2, False)
    assert path.read_bytes() == original
    assert cli("saves", "upgrade").status == 0
    assert (load_profile(path.parent), path.with_name("profile.rws.format-1").read_bytes()) == (
        profile,
        original,
    )
    assert "No save is of an older format" in cli("saves", "upgrade").out


@pytest.mark.parametrize("lacking", ["passed", "pilot"])
def test_an_upgrade_that_fails_writes_nothing(older, lacking, cli, home):
    rewrite(older[1], lambda fields: fields.pop(lacking))
    before = everything(home)
    assert (cli("saves", "upgrade").status, everything(home)) == (2, before)


def test_a_profile_that_another_game_has_open_is_neither_upgraded_nor_deleted(older, cli, home):
    before = everything(home)
    with closing(Claim(older[1].parent)):
        assert "open in another Rotorwash window" in cli("saves", "upgrade").err
        with pytest.raises(InputError, match="open in another"):
            delete(survey("3d")[0])
    assert everything(home) == before


def test_every_kind_of_save_has_a_form_to_check_its_upgrade_against():
    assert all(issubclass(form_of(kind), Struct) for kind in STEPS)
