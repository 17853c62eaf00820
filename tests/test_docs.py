"""What the manual shows must work."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import fields

from rotorwash.base.units import SUFFIXES, si_name
from rotorwash.cli.main import COMMANDS
from rotorwash.content.missions import spec

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def examples(name):
    found = re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)
    assert found
    return [pytest.param(text, id=f"{name}-{number}") for number, text in enumerate(found, start=1)]


@pytest.mark.parametrize("text", examples("missions"))
def test_the_autopilot_completes_each_example_mission(text, cli):
    Path("example.toml").write_text(text, encoding="utf-8")
    assert cli("run", "example.toml", "--json").json["outcome"] == "success"


@pytest.mark.parametrize("text", examples("catalogue"))
def test_each_example_aircraft_can_be_flown(text, cli):
    Path("example.toml").write_text(text, encoding="utf-8")
    assert cli("check", "example.toml", "--json").json["warnings"] == []
    assert (
        cli("run", "first-light", "--aircraft", "example.toml", "--seconds", 1, "--json").json["seconds"] == 1
    )


@pytest.mark.parametrize("text", examples("theatres"))
def test_the_example_manifest_makes_a_theatre_of_any_grid(text, cli):
    Path("theatre.toml").write_text(text, encoding="utf-8")
    np.save("heights.npy", np.full((5, 5), 1000))
    assert cli("theatre", "info", ".", "--json").json["highest_m"] == 1000


@pytest.mark.parametrize("name", ["commands", "missions", "catalogue", "theatres"])
def test_each_example_command_has_the_options_that_it_is_shown_with(name, cli):
    lines = re.findall(r"^\$ rotorwash (.*)", page(name), re.MULTILINE)
    assert lines
    for line in lines:
        assert cli(*shlex.split(line, comments=True), "--help").status == 0, line


def test_every_command_mission_key_and_unit_is_in_the_manual():
    assert not [name for name in COMMANDS if f"| `{name}" not in page("commands")]
    assert not [
        unit for units in SUFFIXES.values() for unit in units if f"`_{unit}`" not in page("catalogue")
    ]
    documented = {si_name(word) for word in re.findall(r"[`\[.](\w+)(?=[`\]])", page("missions"))}
    tables = (spec.MissionSpec, spec.Weather, spec.PadSpec, spec.Player, spec.AirStart, spec.Route)
    assert {field.name for table in tables for field in fields(table)} <= documented
