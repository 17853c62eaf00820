import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from rotorwash.base.extras import LIBRARIES, needs_extra


def suggested(message):
    return shlex.split(message.partition("Install it with: ")[2])


def test_each_extra_names_the_libraries_that_the_package_declares():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    declared = {
        extra: tuple(re.match(r"[\w-]+", each)[0] for each in wanted)
        for extra, wanted in project["optional-dependencies"].items()
        if extra != "dev"
    }
    assert declared == LIBRARIES


def test_the_command_installs_into_this_python_with_pip_or_else_with_uv(monkeypatch):
    monkeypatch.setattr(sys, "executable", python := "/my tools/bin/python")
    monkeypatch.setitem(sys.modules, "pip", pytest)
    assert suggested(needs_extra("geo", "GeoTIFF")) == [python, "-m", "pip", "install", "rasterio"]
    monkeypatch.setitem(sys.modules, "pip", None)
    assert suggested(needs_extra("geo", "GeoTIFF")) == ["uv", "pip", "install", "-p", python, "rasterio"]


def test_a_cluster_without_its_extra_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("batch", "first-light", "--seeds", "1", "--out", "runs", "--scheduler", "127.0.0.1:1")
    assert suggested(result.refusal)[-1] == "distributed"


def test_the_environments_without_their_extra_say_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "rotorwash.envs", raising=False)
    with pytest.raises(ImportError, match=r"gymnasium pettingzoo$"):
        import rotorwash.envs  # noqa: F401
