import os
import pickle

import pytest
from authoring import fault_of

from rotorwash.base.errors import Fault, InputError, quoted
from rotorwash.base.files import MEGABYTE, read_bytes, replacing, write_file

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")


def test_a_file_that_cannot_be_read_is_named_with_the_reason(tmp_path):
    (tmp_path / "big").write_bytes(bytes(MEGABYTE + 1))
    assert fault_of(read_bytes, tmp_path / "big", MEGABYTE).endswith("big: larger than the limit of 1 MB")
    assert "absent: cannot be read" in fault_of(read_bytes, tmp_path / "absent", MEGABYTE)
    assert "is a folder" in fault_of(read_bytes, tmp_path, MEGABYTE)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "new" / "track.csv"
    write_file(path, "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_place_that_cannot_take_a_file_is_refused_with_the_reason(tmp_path):
    write_file(tmp_path / "file", "text")
    assert "it is a folder" in fault_of(write_file, tmp_path, "x")
    assert "file is a file, and a folder is needed" in fault_of(write_file, tmp_path / "file/a/b", "x")


@on_unix
def test_a_name_of_the_greatest_length_can_be_written(tmp_path):
    write_file(tmp_path / ("n" * 251 + ".png"), "x")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["x"]


@on_unix
def test_a_link_is_written_through_and_a_pipe_is_never_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_file(tmp_path / "link", "x")
    assert (tmp_path / "real").read_text() == "x"
    os.mkfifo(tmp_path / "pipe")
    assert "not a regular file" in fault_of(write_file, tmp_path / "pipe", "x")


def test_an_error_keeps_its_faults_on_the_way_to_another_process():
    error = InputError.of([Fault("a.toml", "line 1", "bad"), Fault("a.toml", "line 2", "worse")])
    assert pickle.loads(pickle.dumps(error)).faults == error.faults
    assert str(error).startswith("a.toml: line 1: bad (and 1 more")


def test_a_quoted_value_is_short_and_has_no_control_characters():
    assert quoted("\x1b[2J" * 999).isprintable()
    assert max(len(quoted("x" * 999)), len(quoted(1 << 99_999))) <= 60
