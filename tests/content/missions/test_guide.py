"""The authoring guide's examples that are too long to fly here, and the published schema."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
from authoring import MISSION
from manual import ROOT, additions, example, page
from msgspec.structs import fields

from rotorwash.base.units import si_name
from rotorwash.content.missions import script_spec, separation, spec, step_spec
from rotorwash.content.missions.mission import installed_lessons, installed_missions
from rotorwash.content.schema import Spec

GUIDE, RAID, PARTS = page("missions"), example("raid.toml"), additions("raid.toml")
WHOLE = "\n".join([RAID, *PARTS])
SCHEMA = json.loads((ROOT / "docs" / "mission.schema.json").read_text(encoding="utf-8"))


def test_the_raid_with_all_its_parts_has_no_fault_and_runs(cli):
    Path("raid.toml").write_text(WHOLE, encoding="utf-8")
    checked = cli("check", "raid.toml", "--json").json
    assert (checked["wingmen"], checked["helicopters"], checked["objectives"]) == (2, 3, 7)
    assert cli("run", "raid.toml", "--seconds", 5, "--json").json["outcome"] == "unfinished"


def test_every_key_is_in_the_guide():
    documented = {si_name(word) for word in re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", GUIDE)))}
    tables = [
        each
        for module in (spec, script_spec, separation, step_spec)
        for each in vars(module).values()
        if isinstance(each, type)
    ]
    own = [each for each in tables if issubclass(each, Spec) and ".missions." in each.__module__]
    assert {field.name for table in own for field in fields(table)} - documented == set()


def test_the_published_schema_is_the_one_that_the_command_prints(cli):
    assert cli("schema").json == SCHEMA, "run `rotorwash schema --out docs/mission.schema.json`"
    weather = SCHEMA["definitions"]["Weather"]["properties"]
    assert (weather["wind_kt"]["maximum"], weather["wind_kmh"]["maximum"]) == (60, 111.12)


def test_an_independent_validator_takes_every_example_and_marks_mistakes():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft7Validator(SCHEMA)
    shipped = [
        path.read_text(encoding="utf-8") for path in (installed_missions() | installed_lessons()).values()
    ]
    for text in (WHOLE, WHOLE.replace('"intercept"', '"Intercept"'), MISSION, *shipped):
        validator.validate(tomllib.loads(text))
    for old, new in (("speed_kmh = 25", "speed_kmh = 250"), ("spotted", "spoted"), ('"intercept"', '"stop"')):
        assert not validator.is_valid(tomllib.loads(WHOLE.replace(old, new)))
