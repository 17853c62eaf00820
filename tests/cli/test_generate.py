"""`rotorwash generate`."""

import shutil
from pathlib import Path

import pytest
from terrains import make_terrain

from rotorwash.generate.kinds import kind_called

EXAMPLE = Path(__file__).parents[2] / "examples" / "md-500e.toml"


def test_a_mission_finds_its_theatre_and_aircraft_from_its_own_folder_after_a_move(cli):
    make_terrain(Path("work/my 'hills' é"), "small")
    shutil.copy(EXAMPLE, "work")
    made = cli(
        *("generate", "Recon", "--theatre", "work/my 'hills' é/small", "--aircraft", "work/md-500e.toml"),
        *("--difficulty", "EASY", "--out", "work/new/look.toml", "--json"),
    ).json
    assert (made["kind"], made["difficulty"], made["seed"]) == ("reconnoitre", "easy", 1)
    Path("work").rename("moved")
    checked = cli("check", "moved/new/look.toml", "--json").json
    assert (checked["valid"], checked["title"], checked["aircraft"]) == (True, made["title"], "md-500e")


def test_any_kind_is_the_same_sortie_as_the_kind_that_it_picked(cli):
    theatre = make_terrain(Path(), "small").resolve()
    kind = cli("generate", "any", "--theatre", theatre, "--seed", 9, "--out", "a.toml", "--json").json["kind"]
    assert "Wrote b.toml" in cli("generate", kind, "--theatre", theatre, "--seed", 9, "--out", "b.toml").out
    assert Path("a.toml").read_bytes() == Path("b.toml").read_bytes()


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("point_attack", "point-attack"),
        ("Point Attack", "point-attack"),
        ("strike", "point-attack"),
        ("convoy", "intercept"),
    ],
)
def test_a_kind_may_be_typed_in_other_ways(typed, kind):
    assert kind_called(typed) == kind


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("escrot",), "did you mean 'escort'"),
        (("any", "--difficulty", "hrad"), "did you mean 'hard'"),
        (("any", "--theatre", "cumberlnd"), "did you mean 'cumberland'"),
        (("any", "--aircraft", "t-72"), "t-72"),
        (("any", "--seed", -1), "--seed"),
        (("any", "--out", "notes.txt"), "ends in .toml"),
    ],
)
def test_bad_input_is_refused_and_leaves_the_old_file_alone(arguments, words, cli):
    Path("old.toml").write_text("mine")
    assert words in cli("generate", "--out", "old.toml", *arguments).refusal
    assert Path("old.toml").read_text() == "mine"


def test_generating_again_keeps_each_edit_of_the_file(cli, tmp_path):
    again = ("generate", "reconnoitre", "--out", "a.toml")
    cli(*again)
    made = (path := tmp_path / "a.toml").read_text("utf-8")
    assert "kept" not in cli(*again).err
    for number in (1, 2):
        path.write_text(edited := f"# Edit {number}\n{made}", "utf-8")
        assert f"kept as a.toml.{number}.bak" in cli(*again).err
        assert [each.read_text("utf-8") for each in (tmp_path / f"a.toml.{number}.bak", path)] == [
            edited,
            made,
        ]
