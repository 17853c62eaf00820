"""docs/formats.md must give every limit and version that the readers have, and no other."""

import importlib
import re

import pytest
from manual import page
from msgspec import inspect

from rotorwash.base.files import MEGABYTE
from rotorwash.base.folders import PACKAGE
from rotorwash.career.profile import Profile
from rotorwash.career.saves.formats import STEPS, current_version
from rotorwash.content.airfields.spec import AirfieldSpec
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.schema import NAME_LIMIT
from rotorwash.content.techref.kinds import KINDS

VERSIONS = {
    "Mission, lesson": "content.missions.spec",
    "Catalogue": "content.techref.entries",
    "Theatre": "content.theatres.theatre",
    "Airfield": "content.airfields.spec",
    "Pack": "content.packs.pack",
    "Settings": "app.shell.settings",
    "Controls": "app.controls.file",
    "Recording": "records.rwr",
    "Snapshot": "sim.snapshot",
    "Batch": "batch.ledger",
}
# For each row, the constants in the order of its figures. A bare name is in the module before it.
LIMITS = {
    "Any TOML file": "content.document.SIZE_LIMIT_BYTES VALUE_LIMIT LIST_LIMIT NESTING_LIMIT",
    "Text": "content.schema.NAME_LIMIT TEXT_LIMIT",
    "Faults listed": "content.schema.FAULT_LIMIT",
    "A mission's cast": "content.missions.terms.ENTITY_LIMIT AIRCRAFT_LIMIT PEOPLE_LIMIT"
    " content.airfields.traffic.AEROPLANE_LIMIT",
    "Roads": "content.scenery.layout.ROADS_LIMIT_M",
    "A catalogue file": "content.techref.entries.RECORD_LIMIT ID_LIMIT"
    " content.techref.inheritance.BASED_ON_LIMIT",
    "A theatre": "content.theatres.theatre.SIZE_LIMIT_M AIRFIELD_LIMIT"
    " content.theatres.heights.HEIGHTS_LIMIT_BYTES",
    "A theatre's cells": "content.theatres.theatre.FINEST_M COARSEST_M ASPECT_LIMIT",
    "An airfield": "content.airfields.spec.REACH_LIMIT_M TAXIWAY_LIMIT content.airfields.network.PAIR_LIMIT",
    "A file to import": "content.theatres.archives.UNPACKED_LIMIT_BYTES MEMBER_LIMIT"
    " content.airfields.aptindex.AIRPORT_LIMIT_BYTES",
    "Elevation": "content.theatres.laid.SAMPLE_LIMIT content.theatres.rasters.esri.SAMPLE_LIMIT"
    " content.theatres.rasters.picture.SAMPLE_LIMIT content.theatres.srtm.LATITUDE_LIMIT",
    "A pack": "content.packs.members.SIZE_LIMIT_BYTES FILE_LIMIT _LONGEST_NAME",
    "A model's file": "content.models.source.SIZE_LIMIT_BYTES content.models.schema.ITEM_LIMIT"
    " content.models.gltf.DEPTH_LIMIT content.models.accessors.VALUE_LIMIT",
    "A model's scene": "content.models.primitives.TRIANGLE_LIMIT"
    " content.models.gltf.PIECE_LIMIT REACH_LIMIT_M",
    "A model's pictures": "content.models.materials.SIDE_LIMIT_PX PIXEL_LIMIT",
    "A recording": "records.formats.archive.FILE_LIMIT_BYTES MEMBER_LIMIT UNPACKED_LIMIT_BYTES",
    "A recording's members": "records.formats.logs.ENTRY_LIMIT records.formats.track._ROW_LIMIT"
    " records.formats.tables._VALUE_LIMIT _MOST_AT_ONCE",
    "A save": "career.saves.envelope.LIMIT_BYTES records.formats.archive.UNPACKED_LIMIT_BYTES",
    "Controls file": "app.controls.file.MOST_STICKS",
}
# These bound a list, whose row is tested against the list itself; the last is no limit of size.
OF_LISTS = {"CARGO_LIMIT", "WAYPOINT_LIMIT", "_WILD_SHARE_LIMIT"}
LISTS = {
    "In a mission": [MissionSpec],
    "In the catalogue": list(KINDS.values()),
    "In an airfield": [AirfieldSpec],
    "In a profile": [Profile],
}
UNITS = {" MB": MEGABYTE, " GB": 10**9, " km": 1000, " million": 10**6, "": 1}


def cells(label):
    (row,) = re.findall(rf"^\| {re.escape(label)} \|(.*)\|$", page("formats"), re.MULTILINE)
    return row.split("|")


def figures(text):
    found = re.findall(rf"(\d[\d,]*(?:\.\d+)?)({'|'.join(UNITS)})", text)
    return [float(number.replace(",", "")) * UNITS[unit] for number, unit in found]


def constants(names):
    for each in names.split():
        if "." in each:
            module, _, each = each.rpartition(".")
        yield module, each


def value_of(module, name):
    return getattr(importlib.import_module(f"rotorwash.{module}"), name)


def defined(pattern, *packages):
    for path in (path for each in packages for path in (PACKAGE / each).rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
        yield from ((module, name) for name in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE))


def lengths(kind, key=""):
    """Each key that has a limit, with whether that is of characters."""
    match kind:
        case inspect.StructType(fields=fields):
            return {each for field in fields for each in lengths(field.type, field.name)}
        case inspect.UnionType(types=choices) | inspect.TupleType(item_types=choices):
            return {each for choice in choices for each in lengths(choice, key)}
        case inspect.Metadata(type=inner) | inspect.DictType(value_type=inner):
            return lengths(inner, key)
        case inspect.VarTupleType(item_type=inner, max_length=most):
            return lengths(inner, key) | ({(key, most, False)} if most else set())
        case inspect.StrType(max_length=most) if most and most != NAME_LIMIT:
            return {(key, most, True)}
    return set()


@pytest.mark.parametrize("label", LIMITS)
def test_the_page_gives_each_limit_as_the_code_has_it(label):
    assert figures(cells(label)[0]) == [value_of(*each) for each in constants(LIMITS[label])]


def test_no_reader_has_a_limit_that_the_page_lacks():
    listed = {each for names in LIMITS.values() for each in constants(names)}
    found = defined(r"^(\w*LIMIT\w*) = ", "content", "career/saves", "records/formats")
    assert [each for each in found if each not in listed and each[1] not in OF_LISTS] == []


@pytest.mark.parametrize("label", LISTS)
def test_the_page_gives_the_longest_that_each_list_and_text_may_be(label):
    stated = {
        (key, figures(group.rpartition("`")[2])[0], is_text)
        for is_text, cell in enumerate(cells(label))
        for group in cell.split(";")
        for key in re.findall(r"`(\w+)`", group)
    }
    assert stated == {each for spec in LISTS[label] for each in lengths(inspect.type_info(spec))}


def test_the_page_gives_the_version_of_every_format():
    assert {module for module, _ in defined(r"^(FORMAT) = ", ".")} == set(VERSIONS.values())
    for label, module in VERSIONS.items():
        assert figures(cells(label)[1]) == [value_of(module, "FORMAT")], label
    assert {*figures(cells("Profile, saved sortie")[1])} == set(map(current_version, STEPS))
