"""A folder's mode would not stop root, so these put the system's refusals in its place."""

import errno
import os
from pathlib import Path


def test_a_command_that_keeps_files_says_what_to_set_and_the_others_say_nothing(cli, home, monkeypatch):
    assert cli("saves", "list").err == ""
    monkeypatch.setenv("ROTORWASH_HOME", str(home / "not" / "made"))
    monkeypatch.setattr(os, "access", lambda path, _: path != home)
    assert "Set ROTORWASH_HOME" in cli("saves", "list").err
    assert cli("techref", "--help").err == ""


def test_a_home_that_cannot_be_read_leaves_the_shipped_missions(cli, home, monkeypatch):
    def glob(folder, pattern, usual=Path.glob):
        if folder.is_relative_to(home):
            raise PermissionError(errno.EACCES, "Permission denied", str(folder))
        return usual(folder, pattern)

    monkeypatch.setattr(Path, "glob", glob)
    assert "first-light" in [each["id"] for each in cli("missions", "--json").json]
