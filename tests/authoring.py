"""Small missions, catalogues and tiles, written as a user would write them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import NDArray

from rotorwash.base.errors import Fault, InputError
from rotorwash.content.techref.entries import AUTHORITY

MISSION = """\
format = 1
title = "Hop"
theatre = "cumberland"

[weather]
wind_kt = 10

[[pads]]
name = "Home"
x_m = 0
y_m = 0

[[pads]]
name = "Away"
x_km = 3
y_km = 4

[player]
aircraft = "uh-60a"
pad = "Home"

[route]
land_at = "Away"

[[route.waypoints]]
name = "Corner"
x_m = 3000
y_m = 0
"""

VALE = """1 1300 0 0 XVAL Vallée Field
1302 icao_code EDXV
100 30.00 1 0 0.25 0 2 1 09 49.50000 011.49000 100 0 2 0 0 0 27 49.50000 011.51000 0 0 2 0 0 0
102 H1 49.50200 011.50500 -90.0 20.0 20.0 2 0 0 0.25 0
110 2 0.25 0.0 Apron
111 49.50100 011.49800
112 49.50100 011.50200 49.50100 011.50300
113 49.50250 011.50000 4
120 A line
111 49.6 011.6
115 49.7 011.7
1200
1201 49.50000 011.49000 both 0 a
1201 49.50110 011.49000 both 1 b
1201 49.50110 011.51000 both 2 c
1201 49.50000 011.51000 both 3 d
1201 49.50900 011.51000 both 4 lorries
1202 0 1 twoway taxiway_C A
1204 departure 09,27
1202 1 2 oneway taxiway A
1202 1 2 oneway taxiway A
1202 2 3 twoway taxiway
1202 3 0 twoway runway 09/27
1206 2 4 twoway
1300 49.50160 011.50000 0.0 gate jets|props Gate 1
1301 B airline xxx
15 49.50160 011.50100 -5.0 Old ramp
"""
APT_DAT = f"I\n1100 Made up\n\n{VALE}99\n"

CATALOGUE_HEAD = f'format = 1\nauthority = "{AUTHORITY}"\n'


def write_mission(folder: Path, *changes: tuple[str, str], name: str = "hop.toml") -> Path:
    text = MISSION
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return _write(folder / name, text)


def write_variant(folder: Path, changes: str = "", name: str = "mine") -> Path:
    """An aircraft that is based on the UH-60A. The changes begin on line 5."""
    return _write(
        folder / f"{name}.toml", f'{CATALOGUE_HEAD}[aircraft.{name}]\nbased_on = "uh-60a"\n{changes}\n'
    )


def hills(south: int, west: int, side: int = 1201) -> NDArray[np.int16]:
    """A tile, north row first, of a land that runs on across tiles and is the same at both resolutions."""
    seconds = np.arange(side) * (3600 // (side - 1))
    north, east = (south + 1) * 3600 - seconds[:, None], (west % 360) * 3600 + seconds
    return (100 + north // 3 % 500 + 2 * (east // 3 % 400)).astype(np.int16)


def write_tile(path: Path, heights_m: NDArray[np.int16]) -> Path:
    path.write_bytes(heights_m.astype(">i2").tobytes())
    return path


def faults_of(action: Callable[..., object], *arguments: object) -> tuple[Fault, ...]:
    with pytest.raises(InputError) as refusal:
        action(*arguments)
    return refusal.value.faults


def fault_of(action: Callable[..., object], *arguments: object) -> str:
    """The message, once it is sure that there is just one."""
    (fault,) = faults_of(action, *arguments)
    return str(fault)


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
