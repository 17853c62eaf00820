"""A short battle that has some of everything, with the frames that the simulation gave as it was recorded."""

import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rotorwash.protocol.combat import (
    CeaseFire,
    CycleTarget,
    CycleWeapon,
    Dispense,
    Fire,
    Jettison,
    SelectTarget,
    SelectWeapon,
    SetWeaponsFree,
)
from rotorwash.protocol.commands import Command, SetAutoHover
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.orders import Order, Separation, SetGroup, SetSeparation
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.sim.simulation import Simulation

MARKUP = "=<b>[red]a,b|c\\"
MISSION = f"""\
format = 1
title = '{MARKUP}'
theatre = "cumberland"
briefing = "Armour has halted by the farm.\\n\\nDestroy it, and mind the guns."
pads = [{{ name = "Home", x_m = 3700, y_m = 1700 }}]
wingmen = [{{ callsign = "Two", aircraft = "ah-1s" }}]
scenery.clearings = [{{ x_m = 4900, y_m = 2500, radius_m = 900 }}]
structures = [{{ type = "hut", name = "Shed", x_m = 4900, y_m = 2750, side = "enemy" }}]
routes = [{{ name = "Lane", waypoints = [{{ x_m = 5300, y_m = 2200 }}, {{ x_m = 5500, y_m = 2600 }}] }}]
units = [
  {{ name = "Tank", type = "t-72", x_m = 5200, y_m = 2700, rules = "hold", briefed = true }},
  {{ name = "Gun", type = "technical", x_m = 5000, y_m = 2400, skill = "novice" }},
  {{ name = "Truck", type = "truck", count = 2, x_m = 5250, y_m = 2300, route = "Lane" }},
  {{ name = "Picket", type = "m113", side = "friendly", x_m = 3900, y_m = 1500, rules = "hold" }},
  {{ name = "Hidden", type = "truck", x_m = -6000, y_m = 3000 }},
  {{ name = "Reserve", type = "truck", x_m = 6000, y_m = 0, reserve = true }},
]
helicopters = [{{ name = "Bandit", aircraft = "ka-32", x_m = -6900, y_m = 1990, reserve = true }}]
objectives = [
  {{ kind = "destroy", title = "Destroy the tank", targets = "Tank" }},
  {{ kind = "destroy", title = '{MARKUP} trucks', targets = ["Truck", "Hidden"] }},
]

[player]
callsign = '{MARKUP}'
aircraft = "ah-64a"
loadout = "mixed"
fuel = 0.5
heading_deg = 45
airborne = {{ x_m = 4300, y_m = 1900, height_m = 120 }}
"""
TANK, SHED, TICKS = "Tank", "Shed", 4205


class Fought(NamedTuple):
    recording: Recording
    frames: list[Frame]
    """On the recorder's samples and between them."""


def entity(recording: Recording, name: str) -> int:
    return [each.name for each in recording.scenario.cast.entities].index(name)


@cache
def fought() -> Fought:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "farm.toml").write_text(MISSION, encoding="utf-8")
        recorder = Recorder(sim := Simulation.load(path, ai_pilot=False))
    tank, shed = (entity(recorder.recording(), name) for name in (TANK, SHED))
    script: dict[int, list[Command]] = {
        0: [SetAutoHover(True), SetGroup(2, "B"), Order("weapons_hold"), SetSeparation(Separation(100.0))],
        1: [Order("go_to", "B", ((4000.0, 2300.0),)), Order("go_to", "7", ((float("nan"), 0.0),))],
        2: [CycleTarget(), CycleWeapon(), SelectTarget(99), SelectTarget(tank), SelectWeapon("hellfire")],
        9: [Fire()],
        16: [SelectTarget(shed), SelectWeapon("m230"), Dispense(), SetWeaponsFree(True)],
        19: [Fire(keep=True)],
        26: [CeaseFire(), SelectWeapon("hydra-19"), SelectTarget(tank + 1)],
        28: [Fire()],
        33: [Jettison()],
    }
    frames = []
    while sim.tick < TICKS:
        commands = script.pop(sim.tick // 120, ())
        recorder.step(min(18, TICKS - sim.tick), commands)
        frames.append(sim.frame())
    return Fought(recorder.recording(), frames)
