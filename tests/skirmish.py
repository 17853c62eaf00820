"""A small battle as its author would write it, and frames of it made by hand for tests of the views."""

import dataclasses
from pathlib import Path

import numpy as np
from readouts import frame_with

from rotorwash.base.tables import dtype_of
from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import Battle, Burst, Contact, Entity, Gunnery, Round, Station, Threat
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.orders import Member

MISSION = """\
format = 1
title = "Skirmish"
theatre = "cumberland"
coaching = true
briefing = "Armour has halted by the farm. Destroy it, and mind the guns."
pads = [{ name = "Home", x_m = 3700, y_m = 1700 }]
zones = [{ name = "Farm", x_m = 5400, y_m = 3100, radius_m = 600 }]
wingmen = [{ group = "A" }, { group = "B", aircraft = "ah-1s" }, { group = "B", aircraft = "oh-6a" }]
route.waypoints = [{ name = "Gate", x_m = 4600, y_m = 2300 }]
scenery.clearings = [{ x_m = 5300, y_m = 3000, radius_m = 700 }]
structures = [{ type = "barn", name = "Barn", x_m = 5150, y_m = 3200, side = "enemy" }]
units = [
  { name = "Tank", type = "t-72", x_m = 5300, y_m = 2900, rules = "hold", briefed = true },
  { name = "Shilka", type = "zsu-23-4", x_m = 5800, y_m = 3300, rules = "hold" },
  { name = "Truck", type = "truck", count = 3, x_m = 5000, y_m = 3000 },
  { name = "Picket", type = "m113", side = "friendly", x_m = 3300, y_m = 2400, rules = "hold" },
]
helicopters = [{ name = "Bandit", aircraft = "ka-32", x_m = 6000, y_m = 400, reserve = true }]
objectives = [
  { kind = "destroy", title = "Destroy the tank", targets = "Tank" },
  { kind = "destroy", title = "Burn the trucks", targets = "Truck", primary = false },
]

[player]
callsign = "Viper 1"
aircraft = "ah-64a"
loadout = "mixed"
fuel = 0.5
heading_deg = 45
airborne = { x_m = 4100, y_m = 1700, height_m = 120 }
"""


def write_skirmish(folder: Path, text: str = MISSION) -> str:
    (folder / "skirmish.toml").write_text(text, "utf-8")
    return str(folder / "skirmish.toml")


def table(row: type, *rows: dict[str, float]) -> np.ndarray:
    """What is not given is zero."""
    made = np.zeros(len(rows), dtype_of(row))
    for index, columns in enumerate(rows):
        for name, value in columns.items():
            made[name][index] = value
    return made


class Skirmish:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.cast = scenario, scenario.cast

    def entity(self, name: str) -> int:
        return next(index for index, each in enumerate(self.cast.entities) if each.name.startswith(name))

    def weapon(self, weapon_id: str) -> int:
        return [each.id for each in self.cast.weapons].index(weapon_id)

    def place(self, entity: int) -> dict[str, float]:
        who = self.cast.entities[entity]
        above_m = 120.0 if entity in self.cast.flight else 0.0
        z_m = height_at(self.scenario.ground, who.x_m, who.y_m) + above_m
        return {"x_m": who.x_m, "y_m": who.y_m, "z_m": z_m}

    def contact(self, name: str, **columns: float) -> dict[str, float]:
        entity = self.entity(name)
        return {"entity": entity, **self.place(entity), "in_sight": 1, **columns}

    def frame(self, *contacts, threats=(), rounds=(), bursts=(), tick=0, **gunnery) -> Frame:
        """Everyone is where the mission puts them, heading north, and the player has the gun."""
        cast = self.cast
        aircraft = np.concatenate(
            [
                frame_with(**self.place(index), agl_m=120.0, fuel_kg=each.profile.fuel_kg).aircraft
                for index, each in enumerate(cast.flyers)
            ]
        )
        whole = {"present": 1, "alive": 1, "health": 1.0}
        stations = [
            {"aircraft": index, "store": place, "weapon": self.weapon(store.chain.id), "fitted": 1}
            | {"rounds": store.chain.launcher.rounds}
            for index, flyer in enumerate(cast.flyers)
            for place, store in enumerate(flyer.profile.stores)
        ]
        sight = {
            "target": -1,
            "weapon": self.weapon("m230"),
            "zoom": 10.0,
            "flares": 30,
            "chaff": 30,
            "fit": 2,
        }
        if "target" in gunnery:
            here, there = self.place(0), self.place(gunnery["target"])
            sight |= {f"sight_{name}": value for name, value in there.items()}
            sight["range_m"] = float(np.linalg.norm([there[name] - here[name] for name in here]))
        battle = Battle(
            table(Entity, *(whole | self.place(index) for index in range(len(cast.entities)))),
            table(Contact, *contacts),
            table(Round, *rounds),
            table(Burst, *bursts),
            table(Station, *stations),
            table(Gunnery, sight | gunnery, *[sight] * (len(cast.flyers) - 1)),
            table(Threat, *threats),
        )
        flight = tuple(
            Member(index, cast.flyers[index].group, "formation", True, ()) for index in cast.flight
        )
        peace = Frame(tick, aircraft, aircraft, "unfinished", "")
        return dataclasses.replace(peace, battle=battle, flight=flight)
