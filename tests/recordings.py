"""Short recorded flights, and ways to damage their files."""

import json
import math
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import msgpack

from rotorwash.base.folders import SHIPPED
from rotorwash.protocol.commands import CentreTrim, Command, Key, Press, Release, SetAutopilot, SetControls
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.sim.simulation import Simulation

SCRIPT_TICKS = 3850
# Commands on and off the ticks at which the recorder samples, and at the first and the last.
SCRIPT: dict[int, list[Command]] = {
    0: [CentreTrim(), SetAutopilot(True)],
    1800: [Press(Key.BANK_LEFT), Press(Key.LEVER_UP)],
    1831: [Release(Key.BANK_LEFT), Release(Key.LEVER_UP)],
    1900: [SetControls(math.nan, 0.0, math.inf, 0.0), CentreTrim(aircraft=7), Press("sideways")],
    2040: [SetAutopilot(True)],
    SCRIPT_TICKS: [Press(Key.NOSE_UP)],
}


def scripted(stops: set[int], mission: str = "first-light") -> Recording:
    """The script, flown in steps that also end at each of `stops`."""
    recorder = Recorder(sim := Simulation.load(mission, seed=3))
    for stop in sorted({*SCRIPT, *stops} - {0}):
        recorder.step(stop - sim.tick, SCRIPT.get(sim.tick, ()))
    recorder.step(0, SCRIPT[SCRIPT_TICKS])
    return recorder.recording()


@cache
def short_flight() -> Recording:
    return scripted(set())


@cache
def crash() -> Recording:
    """The lever is dropped half a minute into the flight."""
    recorder = Recorder(sim := Simulation.load("first-light"))
    recorder.step(3600)
    recorder.step(24, [SetControls(0.0, 0.3, 0.0, 0.0)])
    while sim.outcome == "unfinished":
        recorder.step(24)
    return recorder.recording()


def first_light_with(path: Path, changes: dict[str, str]) -> Path:
    text = (SHIPPED / "missions" / "first-light.toml").read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    return path


def replace_member(path: Path, name: str, data: bytes | None, method: int = zipfile.ZIP_DEFLATED) -> None:
    """None removes it."""
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist() if each != name}
    with zipfile.ZipFile(path, "w") as archive:
        for each, content in members.items():
            archive.writestr(each, content)
        if data is not None:
            archive.writestr(name, data, method)


def edit_member(path: Path, name: str, edit: Callable[[Any], object]) -> None:
    """`edit` changes the decoded JSON or MessagePack in place."""
    with zipfile.ZipFile(path) as archive:
        data = archive.read(name)
    is_json = name.endswith(".json")
    edit(content := json.loads(data) if is_json else msgpack.decode(data))
    replace_member(path, name, json.dumps(content).encode() if is_json else msgpack.encode(content))
