"""What is done with a file of each format. It counts as loaded only once it has been used."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache
from pathlib import Path
from typing import NamedTuple

from airports import from_file, open_airport

from benchmarks.fuzz import seeds
from benchmarks.fuzz.messages import past_a_clear_refusal
from rotorwash.app.controls.file import load_controls, save_controls
from rotorwash.app.controls.names import key_names
from rotorwash.app.shell.settings import load_settings, save_settings
from rotorwash.base.errors import InputError, SimulationError
from rotorwash.base.files import write_file
from rotorwash.career.campaign import front, orders, planning, story
from rotorwash.career.campaign.aftermath import stand_down
from rotorwash.career.honours import decoration
from rotorwash.career.saves.profiles import load_profile
from rotorwash.career.saves.sorties import open_sortie
from rotorwash.cli.reports import flight_report
from rotorwash.content.checks.files import check_file
from rotorwash.content.models.gltf import read_model
from rotorwash.content.models.rigging import rig_of
from rotorwash.content.packs.members import read_members
from rotorwash.content.packs.shelf import check_members
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft, load_catalogue
from rotorwash.content.theatres.ground import build_ground
from rotorwash.content.theatres.importer import import_theatre
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.reports.highlights import highlights
from rotorwash.records.rewinding import rewound
from rotorwash.records.rwr import read_label, read_recording
from rotorwash.sim.simulation import Simulation

_TICKS = 132


class Reader(NamedTuple):
    seeds: Callable[[Path], list[seeds.Files]]
    use: Callable[[Path], object]
    usual_cases: int


def _fly(recorder: Recorder) -> None:
    list(map(str, recorder.step(_TICKS, seeds.SHOOTING)))
    Playback(recorder.recording()).frame()


def _mission(path: Path) -> None:
    # It goes on through a faulty mission, where loading stops.
    with past_a_clear_refusal():
        check_file(path)
    _fly(Recorder(Simulation.load(path)))


def _catalogue(path: Path) -> None:
    check_file(path)
    _fly(Recorder(Simulation.load("everything")))


def _theatre(path: Path) -> None:
    build_scenery(load_theatre("case"), load_catalogue(), Layout(pads=((0.0, 0.0, 20.0),)))
    write_file(mission := path.with_name("mission.toml"), seeds.EVERYTHING.replace('"vale"', '"case"'))
    _fly(Recorder(Simulation.load(mission)))


def _airport(path: Path) -> None:
    theatre = from_file(path)
    # A field may be sound, and have no room for an aeroplane.
    with past_a_clear_refusal():
        state = (airport := open_airport(theatre, aircraft=2)).new_state()
        for tick in range(12, 600, 12):
            airport.decide(state, tick)


def _elevation(path: Path) -> None:
    is_picture, is_whole = path.suffix == ".png", path.stat().st_size < 10_000
    centre, size_m = (None, None) if is_whole and not is_picture else (Projection(*seeds.CENTRE), 2000.0)
    made = import_theatre([path], "Case", centre, size_m, height_range_m=(0, 900) if is_picture else None)
    save_theatre(folder := path.with_name("imported"), made.manifest, made.heights_m)
    try:
        build_ground(load_theatre(str(folder)))
    except InputError as error:
        raise AssertionError(f"the import made a theatre that does not load: {error}") from None


def _profile(path: Path) -> None:
    profile = load_profile(path.parent)
    for pilot in profile.everyone:
        [decoration(each.id) for each in (*pilot.awards, *pilot.ribbons)]
    if not (campaign := profile.campaign):
        return
    front.advance_m(campaign)
    if campaign.ending:
        story.epilogue(campaign)
        return
    story.outlook(campaign), stand_down(campaign)
    [
        (story.heading_of(campaign, each), story.reason_for(campaign, each))
        for each in orders.orders_for(campaign)
    ]
    # Planning a sortie is slow, so only some do.
    if zlib.crc32(path.read_bytes()) % 4 == 0 and campaign.theatre == "vale":
        next(planning.offers_for(campaign), None)


def _watch(recording: Recording) -> None:
    playback = Playback(recording)
    list(map(str, playback.step(recording.ticks)))
    for tick in (0, 13, recording.ticks // 2 + 1, recording.ticks - 30, recording.ticks):
        playback.seek(tick)
        playback.frame()
    highlights(recording), flight_report.as_json(recording)


def _sortie(path: Path) -> None:
    saved = open_sortie(path)
    with suppress(SimulationError):
        saved.recorder.step(_TICKS, saved.waiting)
        _watch(saved.recorder.recording())


def _recording(path: Path) -> None:
    read_label(path)
    _watch(recording := read_recording(path))
    # One that plays need not be fit to fly on from.
    with past_a_clear_refusal(), suppress(SimulationError):
        _fly(rewound(recording, recording.ticks))


def _go_on(sim: Simulation) -> None:
    # A forged state may be sound in every figure, and still blow up. That has its own clear message.
    with suppress(SimulationError):
        list(map(str, sim.step(_TICKS, seeds.SHOOTING)))
        sim.frame(), sim.digest()


@cache
def _spare(home: Path) -> Simulation:
    return copy(seeds.flown(home).sim)


def _state(path: Path) -> None:
    (sim := _spare(path.parent)).load_state(path.read_bytes())
    _go_on(sim)


def _settings(_path: Path) -> None:
    save_settings(loaded := load_settings())
    assert load_settings() == loaded


def _controls(_path: Path) -> None:
    save_controls(loaded := load_controls())
    again = load_controls()
    assert (again.keyboard.buttons, again.gamepad.axes) == (loaded.keyboard.buttons, loaded.gamepad.axes)
    key_names(keyboard=loaded.keyboard, in_hand=loaded.gamepad)


def _model(path: Path) -> None:
    read_model(path)
    if path.stem == "gull":
        catalogue, record = find_aircraft(str(path.with_suffix(".toml")))
        rig_of(catalogue, record.spec(AircraftSpec))


READERS = {
    "mission": Reader(seeds.missions, _mission, 450),
    "catalogue": Reader(seeds.catalogues, _catalogue, 600),
    "theatre": Reader(seeds.theatres, _theatre, 200),
    "apt.dat": Reader(seeds.airports, _airport, 500),
    "hgt": Reader(seeds.tiles, _elevation, 200),
    "asc": Reader(seeds.esri_grids, _elevation, 1000),
    "png": Reader(seeds.pictures, _elevation, 800),
    "tif": Reader(seeds.geotiffs, _elevation, 1500),
    "profile": Reader(seeds.profiles, _profile, 600),
    "sortie": Reader(seeds.sorties, _sortie, 250),
    "recording": Reader(seeds.recordings, _recording, 350),
    "snapshot": Reader(seeds.snapshots, lambda path: _go_on(Simulation.restore(path.read_bytes())), 100),
    "state": Reader(seeds.states, _state, 1200),
    "settings": Reader(seeds.settings, _settings, 400),
    "controls": Reader(seeds.controls, _controls, 500),
    "gltf": Reader(seeds.models, _model, 1500),
    "pack": Reader(seeds.packs, lambda path: check_members(path, read_members(path)), 120),
}
