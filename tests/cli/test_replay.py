import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from command_line import Cli
from recordings import SCRIPT_TICKS, crash, edit_member, first_light_with, short_flight

from rotorwash.base.folders import SHIPPED
from rotorwash.cli import desktop
from rotorwash.records.rwr import write_recording


@pytest.fixture
def sortie(tmp_path: Path) -> Path:
    write_recording(tmp_path / "sortie.rwr", short_flight())
    return tmp_path / "sortie.rwr"


def test_a_flight_with_keys_and_refusals_verifies(cli: Cli, sortie: Path) -> None:
    result = cli("replay", sortie, "--verify", "--json").json
    assert (result["verified"], result["ticks"], result["difference"]) == (True, SCRIPT_TICKS, None)
    assert cli("replay", sortie, "--verify").out.startswith("Verified")


def test_a_recording_from_before_a_column_was_added_still_verifies(cli: Cli, sortie: Path) -> None:
    edit_member(sortie, "track.msgpack", lambda track: track["columns"].pop("torque"))
    assert cli("replay", sortie, "--verify", "--json").json["verified"]


def test_with_a_display_it_hands_the_recording_to_the_window(
    cli: Cli, sortie: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    shown = []
    monkeypatch.setattr(desktop, "why_no_window", lambda: "")
    monkeypatch.setattr(
        "rotorwash.app.window.watch", lambda each, edition, _: shown.append((each.digest, edition == "2d"))
    )
    assert cli("replay", sortie, "--view", "2d").status == 0
    assert shown == [(short_flight().digest, True)]


def release_later(commands: Any) -> None:
    for stamped in commands:
        stamped[0] += 40 * (stamped[0] == 1831)


def swap_columns(track: Any) -> None:
    track["columns"]["fuel_kg"] = track["columns"]["mass_kg"]


@pytest.mark.parametrize(
    ("member", "edit", "tick", "cause"),
    [
        ("recording.json", lambda m: m.update(seed=4), 0, "digest"),
        ("recording.json", lambda m: m.update(digest="0" * 32), SCRIPT_TICKS, "final state"),
        ("recording.json", lambda m: m.update(outcome="success"), SCRIPT_TICKS, "result"),
        ("digests.json", lambda d: d.update({"1200": "0" * 32}), 1200, "digest"),
        ("commands.msgpack", release_later, 1848, "in the track"),
        ("commands.msgpack", lambda c: c.pop(), SCRIPT_TICKS, ""),
        (
            "events.msgpack",
            lambda e: e.insert(0, {"event": "lifted_off", "tick": 0, "aircraft": 0}),
            0,
            "Lifted off",
        ),
        ("track.msgpack", swap_columns, 0, "fuel_kg"),
        ("snapshots.msgpack", lambda s: s.update({3600: s[0]}), 3600, "snapshot"),
    ],
)
def test_a_changed_recording_fails_at_the_first_tick_that_differs(
    cli: Cli, sortie: Path, member: str, edit: Callable[[Any], object], tick: int, cause: str
) -> None:
    edit_member(sortie, member, edit)
    result = cli("replay", sortie, "--verify", "--json")
    verdict = json.loads(result.out)
    assert (result.status, verdict["verified"], verdict["difference"]["tick"]) == (1, False, tick)
    assert cause in verdict["difference"]["cause"]
    assert f"at tick {tick} " in cli("replay", sortie, "--verify").out


def test_other_physics_is_said_plainly_and_the_recording_still_opens(cli: Cli, sortie: Path) -> None:
    edit_member(sortie, "recording.json", lambda manifest: manifest.update(physics_version=999))
    result = cli("replay", sortie, "--verify")
    assert result.status == 1
    assert "recorded with physics version 999" in result.out
    assert cli("replay", sortie, "--json").json["verified"] is None


def test_with_no_display_it_says_so_and_sums_up(
    cli: Cli, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(desktop, "why_no_window", lambda: "there is no display")
    write_recording(tmp_path / "lost.rwr", crash())
    result = cli("replay", "lost.rwr")
    assert result.status == 0
    assert "no display" in result.err
    assert all(
        each in result.out for each in ("Mission failed", "Crash", "rotorwash replay lost.rwr --verify")
    )


def test_it_verifies_after_its_mission_and_its_aircraft_are_gone(
    cli: Cli, tmp_path: Path, home: Path
) -> None:
    aircraft = home / "techref" / "mine.toml"
    aircraft.parent.mkdir()
    aircraft.write_text(
        'format = 1\nauthority = "CANONICAL_TECHREF_PLUS_EXPLICIT_SIMULATION_MODEL"\n'
        '[aircraft.mine]\nbased_on = "uh-60a"\nmass.crew = 6\n'
    )
    mission = first_light_with(tmp_path / "m.toml", {'"uh-60a"': '"mine"'})
    flown = cli("run", mission, "--seconds", 5, "--out", ".", "--json").json
    mission.unlink()
    aircraft.unlink()
    again = cli("replay", "sortie.rwr", "--verify", "--json").json
    assert (again["verified"], again["aircraft"], again["digest"]) == (True, "mine", flown["digest"])


def test_a_moved_theatre_can_be_named_and_a_changed_one_is_refused(cli: Cli, tmp_path: Path) -> None:
    shutil.copytree(SHIPPED / "theatres" / "cumberland", tmp_path / "here")
    mission = first_light_with(tmp_path / "m.toml", {'"cumberland"': '"./here"'})
    assert cli("run", mission, "--seconds", 1, "--out", ".").status == 0
    there = (tmp_path / "here").rename(tmp_path / "there")
    assert "--theatre" in cli("replay", "sortie.rwr", "--verify").refusal
    assert cli("replay", "sortie.rwr", "--verify", "--theatre", there, "--json").json["verified"]
    np.save(there / "heights.npy", np.load(there / "heights.npy") + 1)
    assert "have changed" in cli("replay", "sortie.rwr", "--verify", "--theatre", there).refusal


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "empty"),
        (b"time_s,id", "not a recording"),
        (b"PK\x03\x04..", "cut short"),
    ],
)
def test_what_is_no_recording_is_refused(cli: Cli, tmp_path: Path, content: bytes | None, cause: str) -> None:
    if content is not None:
        (tmp_path / "x.rwr").write_bytes(content)
    message = cli("replay", "x.rwr", "--verify").refusal
    assert message.startswith("error: x.rwr: ")
    assert cause in message
