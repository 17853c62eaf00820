"""A reader who follows the manual: saves each example, and types each command, in the working folder."""

import argparse
import importlib
import re
import runpy
import shlex
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from command_line import Cli
from manual import ROOT, Block

from rotorwash.base.folders import home
from rotorwash.content.scenario import load_scenario

FRAMES, WINDOW_PX = 2, (320, 180)
# An offscreen surface has no keyboard or mouse. The tests of the real window drive those.
_NOBODY_AT_THE_KEYS = SimpleNamespace(
    printed_on=str, read=list, has_focus=True, closed=False, mouse=SimpleNamespace(places=lambda: None)
)


class _EnoughError(BaseException):
    """Stops a window or a script. The product catches nothing of this kind."""


def words_of(line: str) -> list[str]:
    """Without what only sets the scene, and with one name for each program."""
    line = re.sub(r'^(\w+=\S+ )*(xvfb-run -s ".*?" )?(\.venv/bin/)?', "", " ".join(line.split()))
    return shlex.split(re.sub(r"^python3 run\.py(?! test)", "rotorwash", line), comments=True)


def commands_of(block: Block) -> list[tuple[list[str], list[str]]]:
    """The words of each, and the lines that it is shown to print."""
    if block.kind == "inline":
        return [(words_of(block.text), [])]
    before, *commands = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert commands and not before, f"a console block must begin with `$ `:\n{block.text}"
    return [(words_of(line), shown) for line, *shown in map(str.splitlines, commands)]


def save(block: Block, cli: Cli) -> None:
    """And have the product read it. An addition is tried by itself, on a copy of its file."""
    from rotorwash.app.controls.file import load_controls
    from rotorwash.app.shell.settings import load_settings

    path, text = Path(block.file), block.text
    if load := {"settings.toml": load_settings, "controls.toml": load_controls}.get(block.file):
        before = load()
        (home() / path).write_text(text, encoding="utf-8")
        assert load() != before
        return
    if block.is_addition:
        (longer := path.with_stem("longer")).write_text(
            f"{path.read_text('utf-8')}\n{text}", encoding="utf-8"
        )
        assert load_scenario(f"./{longer}").mission.document.data != tomllib.loads(path.read_text("utf-8"))
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    assert cli("check", f"./{path}", "--json").json["warnings"] == []


def execute(block: Block) -> None:
    Path("example.py").write_text(block.text, encoding="utf-8")
    runpy.run_path("example.py", run_name="__main__")


def type_in(arguments: list[str], shown: list[str], cli: Cli) -> None:
    result = cli(*arguments)
    assert result.status == (2 if any(line.startswith("error: ") for line in shown) else 0), result
    printed = " ".join((result.out + result.err).split())
    assert [line for line in shown if " ".join(line.split()) not in printed] == [], printed


def open_window(arguments: list[str], cli: Cli) -> None:
    """The command's own code draws a few frames, on a small surface that needs no display."""
    from rotorwash.app import loop
    from rotorwash.cli import desktop
    from rotorwash.view.display import Display
    from rotorwash.view.scenes import Scene

    open_display, play_frame, frames = Display.__init__, Scene.play_frame, []

    def play_a_few(scene: Scene, elapsed_s: float) -> None:
        play_frame(scene, elapsed_s)
        frames.append(scene.display.screenshot())
        if len(frames) == FRAMES:
            raise _EnoughError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(desktop, "why_no_window", lambda: "")
        patch.setattr(loop, "rehearse_all", lambda: None)
        patch.setattr(Display, "__init__", lambda own, *_, **__: open_display(own, WINDOW_PX, offscreen=True))
        patch.setattr(Scene, "play_frame", play_a_few)
        patch.setattr(loop, "Inputs", lambda *_: _NOBODY_AT_THE_KEYS)
        with suppress(_EnoughError):
            pytest.fail(f"it ended before it had drawn: {cli(*arguments)}")
    assert len(frames[-1].getcolors(WINDOW_PX[0] * WINDOW_PX[1])) > 10


def run_script(module: str, arguments: list[str], changes: dict[str, object] | None) -> None:
    """`changes` replace its parsed options, or whatever a dotted name leads to. With None it only parses."""
    parse = argparse.ArgumentParser.parse_args

    def parse_and_change(parser: argparse.ArgumentParser) -> argparse.Namespace:
        options = parse(parser, arguments)
        if changes is None:
            raise _EnoughError
        for name in (each for each in changes if "." not in each):
            assert hasattr(options, name), f"{module} has no option {name}"
            setattr(options, name, changes[name])
        return options

    with pytest.MonkeyPatch.context() as patch, suppress(_EnoughError):
        patch.setattr(argparse.ArgumentParser, "parse_args", parse_and_change)
        patch.setattr(sys, "argv", [module, *arguments])
        for name, value in (changes or {}).items():
            if "." in name:
                patch.setattr(name, value)
        is_package = ROOT.joinpath(*module.split(".")).is_dir()
        assert not importlib.import_module(f"{module}.__main__" if is_package else module).main()
