"""Sound files of every format, made by the product and the tests' helpers."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import gltf_files
import numpy as np
import tomli_w
from authoring import APT_DAT, hills
from careers import profile_of
from msgspec.structs import replace
from PIL import Image

from rotorwash.app.controls.file import controls_path, save_controls
from rotorwash.app.controls.kits import Controls
from rotorwash.app.shell.settings import Settings, save_settings, settings_path
from rotorwash.base.files import write_file
from rotorwash.base.folders import SHIPPED
from rotorwash.base.zips import zipped
from rotorwash.career.assignment import Assignment
from rotorwash.career.campaign.founding import begin_campaign
from rotorwash.career.campaign.state import Downed, Flown
from rotorwash.career.saves.profiles import PROFILE_FILE, save_profile
from rotorwash.career.saves.sorties import moment_of, write_sortie
from rotorwash.career.saves.store import folder_of
from rotorwash.content.airfields.aptdat import import_airport
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.entries import AUTHORITY, FORMAT
from rotorwash.content.techref.kinds import AMBIENT_KINDS
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest
from rotorwash.protocol.combat import CycleTarget, Dispense, Fire
from rotorwash.protocol.orders import Order
from rotorwash.records.recorder import SNAPSHOT_TICKS, Recorder
from rotorwash.records.rwr import write_recording
from rotorwash.sim.simulation import Simulation

Files = dict[str, bytes]
"""By their paths in the home folder. The first is the one to open."""

EVERYTHING = """\
format = 1
title = "Some of everything"
theatre = "vale"
traffic = { mode = "cycle", aircraft = 2 }
weather = { wind_kt = 8, gust_kt = 3 }
pads = [{ name = "Home", x_m = -1200, y_m = -1200, kind = "base" }]
zones = [{ name = "Farm", x_m = 900, y_m = -1200 }]
player = { aircraft = "ah-64a", loadout = "mixed", fuel = 0.4, heading_deg = 90, airborne = { at = "Home", x_m = 500, height_m = 150 } }
wingmen = [{ aircraft = "uh-60a", loadout = "usual" }]
route = { waypoints = [{ name = "Turn", x_m = 0, y_m = -1800 }] }
routes = [{ name = "Lane", waypoints = [{ x_m = 1100, y_m = -1500 }, { x_m = 1500, y_m = -900 }] }]
helicopters = [{ name = "Bandit", aircraft = "ka-32", x_m = 1800, y_m = 1800, reserve = true }]
units = [
  { name = "Tank", type = "t-72", at = "Farm", briefed = true },
  { name = "Gun", type = "technical", at = "Farm", x_m = -500, skill = "novice" },
  { name = "Column", type = "truck", count = 2, route = "Lane" },
]
structures = [{ type = "hut", name = "Shed", at = "Farm", y_m = 60, side = "enemy" }]
people = [{ name = "Patrol", count = 2, at = "Home", y_m = 150, health = "wounded" }]
cargo = [{ name = "Load", type = "generator", at = "Home", y_m = -150 }]
scenery = { clearings = [{ x_m = 300, y_m = -1200, radius_m = 900 }], villages = [{ x_m = -1500, y_m = 1500 }] }
objectives = [
  { kind = "destroy", name = "Kill", targets = ["Tank", "Shed"] },
  { kind = "rescue", targets = "Patrol" },
  { kind = "deliver", name = "Haul", targets = "Load", at = "Turn", hidden = true },
]
steps = [{ title = "Climb", say = "Tap {lever_up}.", check = { height_m = [900, 1000] } }]
triggers = [
  { name = "First", when = { time_s = 0.5 }, then = { call_on = "Bandit", add = "Haul", radio = "Go" } },
  { when = { fired = "First", entered = "Farm" }, then = { reveal = "enemies", score = 5 } },
]
"""  # noqa: E501 - TOML keeps a table on one line.
SHOOTING = (CycleTarget(), Fire(keep=True), Dispense())
CENTRE = 49.5, 11.5


@contextmanager
def laid_out(home: Path, files: Files) -> Iterator[None]:
    for name, data in files.items():
        write_file(home / name, data)
    try:
        yield
    finally:
        for name in files:
            (home / name).unlink(missing_ok=True)


def _taken(home: Path, *paths: Path) -> Files:
    files = {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}
    for path in paths:
        path.unlink()
    return files


@cache
def _vale(home: Path) -> Files:
    """It installs a small theatre with an airfield, and a mission there that has some of everything."""
    with laid_out(home, {"apt.dat": APT_DAT.encode()}):
        airfield = import_airport(home / "apt.dat", None).text.encode()
    manifest = Manifest(title="Vale", latitude=CENTRE[0], longitude=CENTRE[1], cell_x_m=100, cell_y_m=100)
    save_theatre(
        folder := home / "theatres/vale", manifest, _heights_m(51, 51), {"airfields/X.toml": airfield}
    )
    write_file(home / "missions/everything.toml", EVERYTHING)
    return {
        name: (folder / name).read_bytes() for name in ("theatre.toml", "heights.npy", "airfields/X.toml")
    }


def _heights_m(rows: int, columns: int) -> np.ndarray:
    return 200 + (20 * np.sin(np.arange(rows)[:, None] / 5) * np.cos(np.arange(columns) / 7)).astype("f4")


@cache
def flown(home: Path) -> Recorder:
    """Far enough to hold a finished reel and a second snapshot."""
    _vale(home)
    recorder = Recorder(Simulation.load("everything"))
    recorder.step(SNAPSHOT_TICKS - 100)
    recorder.step(160, [*SHOOTING, Order("go_to", "A", ((0.0, -900.0),))])
    return recorder


def missions(home: Path) -> list[Files]:
    """The shipped ones are few among them, since their large theatres are slow to build."""
    _vale(home)
    shipped = [{"case.toml": each.read_bytes()} for each in sorted(SHIPPED.glob("[ml]*s/*.toml"))]
    return [{"case.toml": EVERYTHING.encode()}] * 6 * len(shipped) + shipped


def catalogues(home: Path) -> list[Files]:
    """Each replaces one of the records that the mission uses."""
    _vale(home)
    data, head = load_scenario("everything").packed().catalogue, {"format": FORMAT, "authority": AUTHORITY}
    copies = {"aircraft": 6, "equipment": 4, "gyro": 3}
    return [
        {"techref/case.toml": tomli_w.dumps(head | {kind: {key: table}}).encode()}
        for kind in sorted(data.keys() - head.keys())
        for key, table in sorted(data[kind].items())[: 2 if kind in AMBIENT_KINDS else None]
        * copies.get(kind, 1)
    ]


def theatres(home: Path) -> list[Files]:
    return [{f"theatres/case/{name}": data for name, data in _vale(home).items()}]


def airports(_home: Path) -> list[Files]:
    data = APT_DAT.encode()
    packed = [{"apt.dat.gz": gzip.compress(data, mtime=0)}, {"apt.zip": zipped({"nav/apt.dat": data})}]
    return [{"apt.dat": data}] * 8 + packed


def tiles(_home: Path) -> list[Files]:
    tile = hills(49, 11).astype(">i2").tobytes()
    packed = [{"N49E011.hgt.gz": gzip.compress(tile, 1, mtime=0)}, {"a.zip": zipped({"N49E011.hgt": tile})}]
    return [{"N49E011.hgt": tile}, *packed]


def esri_grids(_home: Path) -> list[Files]:
    import rasterio

    rows = "".join(" ".join(f"{each:.1f}" for each in row) + "\n" for row in _heights_m(8, 9))
    header = "ncols 9\nnrows 8\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n"
    places = (11.496, 49.496, 0.001), (680_000, 5_485_000, 90)
    degrees, metres = ((header.format(*each) + rows).encode() for each in places)
    projected = {"a.asc": metres, "a.prj": rasterio.CRS.from_epsg(32632).to_wkt().encode()}
    return [{"a.asc": degrees}, {"a.asc": metres}, projected, {"a.zip": zipped(projected)}]


def pictures(_home: Path) -> list[Files]:
    def png(kind: str) -> Files:
        Image.fromarray(_heights_m(20, 24).astype(kind)).save(buffer := io.BytesIO(), "PNG")
        return {"a.png": buffer.getvalue()}

    return [png("u2"), png("u1")]


def geotiffs(home: Path) -> list[Files]:
    import rasterio

    def tiff(crs: str, *placed: float, **options: object) -> Files:
        shape = {"count": 1, "height": 20, "width": 24, "dtype": "float32", "nodata": -9999}
        where = {"crs": crs, "transform": rasterio.Affine(*placed)}
        with rasterio.open(home / "a.tif", "w", "GTiff", **shape, **where, **options) as file:
            file.write(_heights_m(20, 24), 1)
        return _taken(home, home / "a.tif")

    return [
        tiff("EPSG:4326", 0.001, 0, 11.49, 0, -0.001, 49.51),
        tiff("EPSG:32632", 90, 0, 680_000, 0, -90, 5_486_000, compress="deflate", tiled=True),
    ]


def profiles(home: Path) -> list[Files]:
    _vale(home)
    campaign = begin_campaign("vale", "easy", 1)
    site = campaign.sites[0].point
    log, downed = Flown(*site, "intercept", "Snare", "won", 1, 0), Downed(*site, "Two", "", 2, 3, "waiting")
    profile = replace(profile_of(), campaign=replace(campaign, log=(log,), downed=(downed,)))
    save_profile("3d", profile)
    return [_taken(home, folder_of("3d", profile.id) / PROFILE_FILE)]


def sorties(home: Path) -> list[Files]:
    recorder = flown(home)
    moment = moment_of("0123abcd", Assignment(recorder.sim.scenario), recorder, SHOOTING, "quick")
    write_sortie(home / "case.rws", moment._replace(heading=replace(moment.heading, saved_s=0.0)))
    return [_taken(home, home / "case.rws")]


def recordings(home: Path) -> list[Files]:
    write_recording(home / "case.rwr", flown(home).recording())
    return [_taken(home, home / "case.rwr")]


def snapshots(home: Path) -> list[Files]:
    return [{"case.snapshot": flown(home).sim.snapshot()}]


def states(home: Path) -> list[Files]:
    """The state alone, which a save, a recording and a snapshot all hold."""
    return [{"case.state": flown(home).sim.dump_state()}]


def settings(home: Path) -> list[Files]:
    save_settings(Settings())
    return [_taken(home, settings_path())]


def controls(home: Path) -> list[Files]:
    changed = Controls()
    changed.seat("Stick", "0300", "left", 4)
    for kit, button in ((changed.keyboard, "f12"), (changed.gamepad, "lt+a")):
        kit.bind(button, next(iter(kit.buttons.values())))
    save_controls(changed)
    return [_taken(home, controls_path())]


def models(home: Path) -> list[Files]:
    made = []
    for ending in ("glb", "gltf"):
        catalogue = gltf_files.gull(home / f"gull.{ending}", home / "gull.toml")
        made.append(_taken(home, home / f"gull.{ending}", catalogue))
        file = gltf_files.one_mesh(gltf_files.SQUARE, {"TEXCOORD_0": gltf_files.SQUARE_UVS}, material=0)
        file.add("materials", pbrMetallicRoughness={"baseColorTexture": file.texture([[[9, 9, 9]] * 2] * 2)})
        file.json["meshes"][0]["primitives"][0]["indices"] = file.accessor(range(6), "u2")
        file.json["nodes"][0] |= {"scale": [1, 2, 1], "rotation": [0, 0, 0, 1], "translation": [1, 0, 0]}
        made.append(_taken(home, file.write(home / f"sign.{ending}")))
    return made


def packs(home: Path) -> list[Files]:
    model, catalogue = models(home)[0].values()
    members = {
        "pack.toml": b'format = 1\nid = "case"\ntitle = "Case"\n',
        "missions/packed.toml": EVERYTHING.replace('"vale"', '"dale"').encode(),
        "techref/gull.toml": catalogue,
        "models/gull.glb": model,
        **{f"theatres/dale/{name}": data for name, data in _vale(home).items()},
    }
    return [{"case.zip": zipped(members)}]
