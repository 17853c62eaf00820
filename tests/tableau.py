"""A battle posed by hand, for tests of the 3D view that need no fighting."""

import dataclasses

import numpy as np
from skirmish import table

from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import PEACE, Entity, Gunnery, Station
from rotorwash.protocol.frame import Frame


def at(place_m) -> dict:
    return dict(zip(("x_m", "y_m", "z_m"), place_m, strict=True))


def deployed(scenario: Scenario, *aircraft: Frame, **tables) -> Frame:
    """These posed aircraft fully armed, and every unit whole and where its mission puts it."""
    cast, rows = scenario.cast, np.concatenate([each.aircraft for each in aircraft])
    places = [(*each.pose().position_m, each.pose().heading_rad) for each in aircraft]
    places += [(0.0, 0.0, 0.0, 0.0)] * (len(cast.flyers) - len(aircraft))
    places += [(u.x_m, u.y_m, height_at(scenario.ground, u.x_m, u.y_m), u.heading_rad) for u in cast.units]
    whole = {"present": 1, "alive": 1, "health": 1.0}
    entities = (whole | at(place) | {"heading_rad": rad, "aim_bearing_rad": rad} for *place, rad in places)
    stations = (
        Station(row, index, cast.weapons.index(store.chain), store.chain.launcher.rounds, 1)._asdict()
        for row, flyer in enumerate(cast.flyers)
        for index, store in enumerate(flyer.profile.stores)
    )
    battle = PEACE._replace(
        entities=table(Entity, *entities),
        stations=table(Station, *stations),
        gunnery=table(Gunnery, *[{"target": -1, "zoom": 1.0}] * len(aircraft)),
    )
    return dataclasses.replace(aircraft[0], aircraft=rows, previous=rows, battle=battle._replace(**tables))


def sighted(frame: Frame, entity: int, zoom: float = 18.0, band: int = 0) -> Frame:
    """With the player's sight on an entity."""
    x_m, y_m, z_m = frame.battle.entities[["x_m", "y_m", "z_m"]][entity]
    columns = ["target", "zoom", "band", "sight_x_m", "sight_y_m", "sight_z_m"]
    frame.battle.gunnery[columns][0] = (entity, zoom, band, x_m, y_m, z_m + 1.0)
    return frame
