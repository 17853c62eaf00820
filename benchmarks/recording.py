"""Measures what recording costs in a long, heavy battle: time, size, loading and seeking.

Five helicopters circle two lines of 30 vehicles, which fire at each other throughout. The vehicles are made
very tough and given deep magazines, so that the fire never slackens.
"""

import random
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks import command_line
from rotorwash import Simulation
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.techref.entries import AUTHORITY
from rotorwash.records.folder import RECORDING, write_folder
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import read_recording
from rotorwash.records.tape import SAMPLE_TICKS

RECORDS = f"""\
format = 1
authority = "{AUTHORITY}"
launcher.dshk-launcher = {{ based_on = "dshk-launcher", rounds = 100_000 }}
vehicle.gun-truck = {{ based_on = "technical", toughness = 1e6, weapons = ["ground-gun"], speed_kmh = 15 }}
weapon.ground-gun = {{ based_on = "dshk", against = ["ground"] }}
"""
CIRCUIT = ((3600, 3600), (6000, 3900), (6200, 1200), (3900, 900))


def mission(minutes: float) -> str:
    def points(places_m: list[tuple[int, int]]) -> str:
        return ", ".join(f"{{ x_m = {x_m}, y_m = {y_m} }}" for x_m, y_m in places_m)

    lines = ""
    for side, x_m in (("friendly", 4500), ("enemy", 4900)):
        loop = points([(x_m, 3100), (x_m + 80, 3100), (x_m + 80, 1900), (x_m, 1900)])
        lines += f'[[routes]]\nname = "{side}"\nwaypoints = [{loop}]\n'
        lines += f'[[units]]\ntype = "gun-truck"\ncount = 30\nside = "{side}"\nx_m = {x_m}\ny_m = 2600\n'
        lines += f'route = "{side}"\nbehaviour = "patrol"\nspacing_m = 25\n'
    return f"""\
format = 1
title = "Heavy fire"
theatre = "cumberland"
catalogue = ["./records.toml"]
time_limit_min = {minutes + 1}
weather = {{ wind_kt = 10, gust_kt = 4 }}
pads = [{{ name = "Home", x_m = 3700, y_m = 1700 }}]
scenery.clearings = [{{ x_m = 4700, y_m = 2500, radius_m = 900 }}]
player = {{ aircraft = "ah-64a", loadout = "usual", pad = "Home" }}
wingmen = [{{}}, {{}}, {{}}, {{}}]
route.land_at = "Home"
route.waypoints = [{points(list(CIRCUIT) * 20)}]
{lines}"""


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--minutes", type=float, default=15.0)
    parser.add_argument("--out", type=Path, help="keep the files here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "records.toml").write_text(RECORDS, encoding="utf-8")
        (path := folder / "heavy.toml").write_text(mission(options.minutes), encoding="utf-8")
        Recorder(Simulation.load(path)).step(2 * SAMPLE_TICKS)
        measure(path, round(options.minutes * 60 * TICKS_PER_SECOND), options.out or folder)


def measure(path: Path, ticks: int, out: Path) -> None:
    """In seconds of processor time."""
    sim, recorder = Simulation.load(path), Recorder(Simulation.load(path))
    marks = [time.process_time()]

    def lap(name: str) -> None:
        marks.append(time.process_time())
        print(f"{name:<28}{marks[-1] - marks[-2]:8.3f} s")

    sim.step(ticks)
    lap("Flying")
    recorder.step(ticks)
    recording = recorder.recording()
    lap("Flying and recording")
    write_folder(out, recording)
    lap("Writing every file")
    playback = Playback(read_recording(out / RECORDING))
    lap("Loading")
    rounds = 0
    for tick in random.Random(1).sample(range(ticks), 100):
        playback.seek(tick)
        rounds += len(playback.frame().battle.rounds)
    lap("100 seeks, with their frames")
    print(f"{rounds / 100:.0f} rounds in the air on average, and {len(recording.events):,} events")
    with zipfile.ZipFile(out / RECORDING) as archive:
        for member in archive.infolist():
            print(
                f"{member.filename:<28}{member.compress_size / 1e6:8.2f} MB of {member.file_size / 1e6:.1f}"
            )
    print(f"{RECORDING:<28}{(out / RECORDING).stat().st_size / 1e6:8.2f} MB")


if __name__ == "__main__":
    main()
