import numpy as np
import pytest
from authoring import fault_of
from msgspec.structs import replace

from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest, load_theatre

MANIFEST = Manifest(title='Vall "d\'Aran" \\ ñ', latitude=1.5, longitude=-2.5, cell_x_m=30.0, cell_y_m=40.0)
HEIGHTS_M = np.arange(12, dtype=np.float32).reshape(3, 4) + 0.25


@pytest.fixture
def folder(tmp_path):
    save_theatre(tmp_path / "vale", MANIFEST, HEIGHTS_M)
    return tmp_path / "vale"


def test_a_saved_theatre_loads_by_its_folder_or_its_manifest(folder):
    for path in (folder, folder / "theatre.toml"):
        theatre = load_theatre(str(path))
        assert theatre.manifest == MANIFEST
        assert np.array_equal(theatre.heights_m, HEIGHTS_M)


def test_a_theatre_in_the_users_folder_has_an_id(home):
    save_theatre(home / "theatres" / "Vale", MANIFEST, HEIGHTS_M)
    assert load_theatre("VALE").reference == "vale"


def test_the_digest_follows_the_ground_and_not_the_title(folder):
    digests = []
    for changes, rise_m in [({}, 0), ({"title": "New"}, 0), ({"cell_x_m": 31.0}, 0), ({}, 1)]:
        save_theatre(folder, replace(MANIFEST, **changes), HEIGHTS_M + rise_m)
        digests.append(load_theatre(str(folder)).digest)
    assert digests[0] == digests[1]
    assert len(set(digests)) == 3


def test_heights_that_numpy_saved_in_another_layout_read_the_same(folder):
    np.save(folder / "heights.npy", np.asfortranarray(HEIGHTS_M, ">f8"))
    assert np.array_equal(load_theatre(str(folder)).heights_m, HEIGHTS_M)


@pytest.mark.parametrize(
    ("heights", "words"),
    [
        (np.array([[1.0, 2.0], [np.nan, 4.0]]), "row 1, column 0: the height nan"),
        (np.full((2, 2), -32768), "is not between"),
        (np.zeros(9), "grid of numbers"),
        (np.array([[None, 1], [2, 3]]), "grid of numbers"),
        (np.zeros((2, 9000)), "cell_x_m: makes the theatre 270 km across"),
    ],
)
def test_unusable_heights_are_refused(heights, words, folder):
    np.save(folder / "heights.npy", heights)
    assert words in fault_of(load_theatre, str(folder))


def test_heights_that_are_cut_short_anywhere_are_refused(folder):
    whole = (folder / "heights.npy").read_bytes()
    for length in range(0, len(whole), 7):
        (folder / "heights.npy").write_bytes(whole[:length])
        assert "heights.npy" in fault_of(load_theatre, str(folder))


def test_a_failed_save_leaves_the_old_theatre_whole(folder, monkeypatch):
    def disk_full(path, *_, **__):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(np, "save", disk_full)
    assert "No space left" in fault_of(save_theatre, folder, replace(MANIFEST, title="New"), HEIGHTS_M)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
