"""What the manual shows must work."""

import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import fields

import rotorwash
from rotorwash.base.units import SUFFIXES, si_name
from rotorwash.cli.main import COMMANDS
from rotorwash.content.missions import spec
from rotorwash.content.schema import Spec
from rotorwash.content.techref import aircraft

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


@pytest.mark.parametrize("text", examples("catalogue") + examples("aircraft"))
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


@pytest.mark.parametrize("name", ["commands", "missions", "catalogue", "aircraft", "theatres", "headless"])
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


def test_every_key_of_an_aircraft_and_every_public_name_is_in_the_manual():
    documented = {si_name(word) for word in re.findall(r"`(\w+)`", page("aircraft"))}
    tables = [each for each in vars(aircraft).values() if isinstance(each, type) and issubclass(each, Spec)]
    assert {field.name for table in tables for field in fields(table)} <= documented
    assert not [name for name in rotorwash.__all__ if f"`{name}" not in page("python")]


def test_the_python_example_runs(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", page("python"), re.DOTALL)
    (script := tmp_path / "example.py").write_text(example, encoding="utf-8")
    assert runpy.run_path(str(script))["twin"].tick == 120 * 90


def test_the_environments_example_runs(cli):
    (example,) = re.findall(r"```python\n(.*?)```", page("environments"), re.DOTALL)
    Path("example.py").write_text(example, encoding="utf-8")
    runpy.run_path("example.py")
    assert cli("replay", "episode.rwr", "--verify", "--json").json["verified"]


@pytest.mark.parametrize(
    "path", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda path: path.name
)
def test_every_link_within_the_manual_leads_somewhere(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [each for each in targets if not (path.parent / each).exists()] == []
