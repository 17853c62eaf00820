"""The launcher, on a stand-in project that installs with no network."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parent.parent / "run.py"

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = '''
import zipfile
PROGRAM = """
import json, os, sys
print(json.dumps([os.getcwd(), os.environ.get("ROTORWASH_PROGRAM"), *sys.argv[1:]]))
sys.exit(7)
"""
def build_wheel(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("rotorwash.py", PROGRAM)
        wheel.writestr("pytest.py", PROGRAM)
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
build_editable = build_wheel
'''


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    folder.mkdir()
    shutil.copy(LAUNCHER, folder)
    for name, text in {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "constraints.txt": ""}.items():
        (folder / name).write_text(text)
    return folder


def load(checkout):
    spec = importlib.util.spec_from_file_location("launcher", checkout / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def steps(checkout, with_tools=False, pip=lambda *_: True):
    """What the launcher would do now. Making and installing are only noted, since they take seconds."""
    launcher, done = load(checkout), []

    def make(self):
        done.append("make" if self.folder == checkout / ".venv" else f"make in {self.folder.parent.name}")
        self.python.parent.mkdir(parents=True, exist_ok=True)
        self.python.touch()

    def run_pip(_, *arguments, quietly=False):
        if quietly:
            return True
        done.append(arguments[arguments.index("--editable") + 1])
        return pip(*arguments)

    launcher.Environment.make, launcher.Environment.pip = make, run_pip
    try:
        launcher.prepare(with_tools)
    except (launcher.SetupError, KeyboardInterrupt):
        done.append("stop")
    return done


def lend_pip(folder):
    """An empty environment. Unpacking a pip of its own takes most of the time, and `.ci/run` does that."""
    venv.create(folder, symlinks=os.name != "nt")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    shutil.copytree(Path(pytest.importorskip("pip").__file__).parent, packages / "pip")


def test_two_first_runs_share_one_install_and_keep_folder_output_and_status(checkout, tmp_path):
    lend_pip(checkout / ".venv")
    (tmp_path / "json.py").write_text("raise SystemExit('the working folder must not be imported from')")
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def start(*arguments):
        command = [sys.executable, "my checkout/run.py", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            command, cwd=tmp_path, env=variables | {"PIP_NO_INDEX": "1"}, text=True, **pipes
        )

    runs = [start("run", "a b"), start("run", "a b")]
    outs, errs = zip(*(each.communicate() for each in runs), strict=True)
    assert [each.returncode for each in runs] == [7, 7], errs
    assert "".join(errs).count("Installing Rotorwash") == 1
    for out in outs:
        folder, program, *arguments = json.loads(out)
        assert (Path(folder), arguments) == (tmp_path, ["run", "a b"])
        assert "my checkout/run.py" in program

    folder, _, *arguments = json.loads(start("test", "-k", "x", "json.py::one").communicate()[0])
    assert (Path(folder), arguments) == (checkout, ["-k", "x", f"{tmp_path / 'json.py'}::one"])


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_it_installs_once_and_again_when_the_dependencies_change(name, checkout):
    assert (steps(checkout), steps(checkout)) == (["make", "."], [])
    (checkout / name).write_text("# changed")
    assert (steps(checkout), steps(checkout)) == (["."], [])


def test_the_tools_are_added_for_tests_and_then_kept(checkout):
    steps(checkout)
    assert [steps(checkout, with_tools) for with_tools in (True, False, True)] == [[".[dev]"], [], []]


def test_an_interrupted_install_is_started_afresh(checkout):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert steps(checkout, pip=interrupt) == ["make", ".", "stop"]
    assert steps(checkout) == ["make", "."]


def test_a_moved_checkout_gets_a_new_environment(checkout):
    steps(checkout)
    assert steps(checkout.rename(checkout.with_name("elsewhere"))) == ["make", "."]


def test_failing_to_fetch_the_tools_does_not_spoil_a_working_environment(checkout):
    steps(checkout)
    assert steps(checkout, with_tools=True, pip=lambda *_: False)[-1] == "stop"
    assert steps(checkout) == []


def test_where_the_pinned_versions_do_not_install_others_are_tried(checkout):
    assert steps(checkout, pip=lambda *arguments: "--constraint" not in arguments) == ["make", ".", "."]


def forbid_writing(monkeypatch, folder):
    """A folder's mode would not stop root."""
    monkeypatch.setattr(os, "access", lambda path, _: not path.is_relative_to(folder))


def test_a_read_only_checkout_uses_its_environment_or_else_one_in_the_cache(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("ROTORWASH_CACHE", str(tmp_path / "cache"))
    steps(checkout)
    forbid_writing(monkeypatch, checkout)
    assert steps(checkout) == []
    (checkout / "constraints.txt").write_text("# changed")
    assert (steps(checkout), steps(checkout)) == (["make in cache", "."], [])


def test_with_nowhere_to_write_it_says_what_to_set(checkout, monkeypatch, capsys):
    forbid_writing(monkeypatch, checkout.anchor)
    assert load(checkout).main([]) == 2
    assert "Set ROTORWASH_CACHE" in capsys.readouterr().err


def test_a_failed_install_blames_the_python_only_if_it_is_newer_than_was_tried(checkout):
    launcher = load(checkout)
    launcher.NEWEST_PYTHON_TRIED = sys.version_info[:2]
    assert "network" in launcher.likely_cure()
    launcher.NEWEST_PYTHON_TRIED = (3, 10)
    assert "Try `python3.10 run.py`" in launcher.likely_cure()


def test_an_old_python_can_read_the_launcher_and_is_told_what_it_needs(checkout, monkeypatch, capsys):
    ast.parse(LAUNCHER.read_text(), feature_version=(3, 7))
    launcher = load(checkout)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 2))
        assert launcher.main([]) == 2
    assert "needs Python 3.11 or newer" in capsys.readouterr().err


def test_a_python_without_venv_is_told_which_package_to_install(checkout, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert load(checkout).main([]) == 2
    assert "apt install python3-venv" in capsys.readouterr().err
