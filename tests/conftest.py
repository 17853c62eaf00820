"""Fixtures and markers for every test. Compiled code stays in its usual cache, so tests start warm."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest
from command_line import Cli, Result
from hypothesis import settings

from rotorwash.cli.main import execute

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_OPEN_A_BUFFER = """
import sys
from panda3d.core import load_prc_file_data
headless = "load-display p3headlessgl" if sys.platform == "linux" else ""
load_prc_file_data("", f"{headless}\\nwindow-type offscreen\\naudio-library-name null\\ngl-version 3 3")
from direct.showbase.ShowBase import ShowBase
sys.exit(not ShowBase().win.get_gsg().supports_glsl)
"""


@cache
def _has_opengl() -> bool:
    return subprocess.run([sys.executable, "-c", _OPEN_A_BUFFER], capture_output=True).returncode == 0


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "needs_opengl: skips where there is no OpenGL 3.3, but never in CI")
    config.addinivalue_line("markers", "needs_xvfb: skips without Xvfb, xdotool and OpenGL, but never in CI")


def pytest_runtest_setup(item: pytest.Item) -> None:
    if os.environ.get("CI", "").casefold() in ("true", "1"):
        return
    needs_xvfb = item.get_closest_marker("needs_xvfb")
    if needs_xvfb and not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb or xdotool is not installed")
    if (needs_xvfb or item.get_closest_marker("needs_opengl")) and not _has_opengl():
        pytest.skip("there is no OpenGL 3.3")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_user(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Fixtures of a wide scope must not see the user's own files or settings either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROTORWASH_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("ALSOFT_DRIVERS", "null")
        for name in ("ROTORWASH_PROGRAM", "ROTORWASH_LOG"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty ROTORWASH_HOME for this test alone."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ROTORWASH_HOME", str(folder))
    return folder


@pytest.fixture
def cli(capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> Cli:
    """`cli("missions", "--json")` runs a command in this process, with `tmp_path` as the working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROTORWASH_PROGRAM", "rotorwash")

    def run(*arguments: object) -> Result:
        capsys.readouterr()
        status = execute([str(each) for each in arguments])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def samples() -> Path:
    """Real files that cannot be shipped with the project."""
    if not (folder := os.environ.get("ROTORWASH_SAMPLES")):
        pytest.skip("ROTORWASH_SAMPLES is not set")
    return Path(folder).resolve()
