import importlib
import os
import subprocess
import sys

import pytest
from authoring import write_mission
from command_line import environment, in_new_process

from rotorwash.base.version import VERSION
from rotorwash.cli import desktop, main, missions


def python(code, *arguments, **variables):
    command = [sys.executable, *code, *arguments]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, check=True)


def stand_in(monkeypatch, name):
    """Replaces a command, and collects the arguments that it is given."""
    calls = []

    def command(mission: str, view: str = "", out: str = "") -> None:
        calls.append((mission, view, out))

    monkeypatch.setattr(importlib.import_module(f"rotorwash.cli.{name}"), "command", command)
    return calls


def test_the_version_is_printed(cli):
    assert cli("--version") == (0, f"rotorwash {VERSION}\n", "")


@pytest.mark.parametrize("name", main.COMMANDS)
def test_every_command_is_listed_and_has_help(name, cli):
    assert name in cli("--help").out
    result = cli(name, "--help")
    assert result.status == 0
    assert f"rotorwash {name}" in result.out


def test_the_help_loads_no_heavy_library():
    code = "import sys; from rotorwash.cli.main import execute; execute(['--help']); print(*sys.modules)"
    assert not {"numba", "numpy", "panda3d", "matplotlib"} & set(python(["-c", code]).stdout.split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["misions"], "Did you mean 'missions'?"),
        (["missions", "--jsno"], "--json"),
        (["check"], "`rotorwash check --help`"),
        (["techref"], "Missing command"),
        (["techref", "show", "uh60a"], "did you mean 'uh-60a'?"),
        (["check", "first-light", "--plot", "route.txt"], "ends in .png"),
        (["check", "\x1b[2J/a.toml"], "\\x1b[2J"),
        (["--edition", "4d"], "'2d', '3d'"),
        (["--edition", "2d", "missions"], "--edition goes with no command"),
    ],
)
def test_a_mistake_gets_one_line_and_status_two(arguments, words, cli):
    result = cli(*arguments)
    assert words in result.refusal
    assert (result.out, result.err.count("\n")) == ("", 1)


def test_with_no_arguments_the_game_opens_in_the_chosen_edition(cli, monkeypatch):
    editions = []
    monkeypatch.setattr("rotorwash.app.window.play", lambda edition, _: editions.append(edition))
    monkeypatch.setattr(desktop, "why_no_window", lambda: "")
    assert cli().status == cli("--edition", "2D").status == 0
    assert editions == [None, "2d"]


def test_with_no_display_it_says_so_and_flies_headless(cli, monkeypatch):
    calls = stand_in(monkeypatch, "run")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "remote")
    assert "no display" in cli().err
    assert calls == [("first-light", "", "rotorwash-out")]


def test_a_hint_names_the_program_as_the_user_ran_it(cli, monkeypatch):
    monkeypatch.setenv("ROTORWASH_PROGRAM", "python3 run.py")
    assert "`python3 run.py theatre import`" in cli("theatre", "info", ".").refusal
    assert "`python3 run.py fly first-light`" in cli("missions").out


def test_ctrl_c_is_quiet(cli, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(missions, "installed_missions", interrupt)
    assert cli("missions") == (130, "", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no broken-pipe error")
@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["missions"]])
def test_a_closed_pipe_is_quiet(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "rotorwash", *arguments]
    done = subprocess.run(command, env=environment(), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_output_survives_a_console_that_knows_only_ascii(home):
    write_mission(home / "missions", ("Hop", "Zoë 2×2 東"))
    assert "Zoe 2x2 ?" in in_new_process("missions", PYTHONIOENCODING="ascii").out


def test_only_the_named_logs_are_turned_on():
    code = (
        "import atexit, logging; from rotorwash.cli.main import main\n"
        "for name in ('gyro', 'other'):\n"
        "    atexit.register(logging.getLogger('rotorwash.' + name).debug, 'hello')\n"
        "main()"
    )
    assert python(["-c", code], "--version", ROTORWASH_LOG="Gyro, sim").stderr == "rotorwash.gyro: hello\n"


def test_compiling_is_announced_once_with_no_terminal_and_not_on_a_warm_start(tmp_path):
    (tmp_path / "tiny.py").write_text(
        "from rotorwash.base.kernel import entry\n"
        "from rotorwash.cli.terminal import compiling\n"
        "@entry\n"
        "def same(value): return value\n"
        "with compiling(): same(1), same(1.0)\n"
    )
    cold, warm = (python([tmp_path / "tiny.py"], ROTORWASH_CACHE=str(tmp_path / "cache")) for _ in range(2))
    assert (cold.stdout, cold.stderr.count("Compiling"), warm.stderr) == ("", 1, "")
