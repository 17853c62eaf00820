"""Draws an aircraft's stores as they are spent, and swings its door guns."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from panda3d.core import NodePath

from rotorwash.base.scalar import clamp
from rotorwash.base.trig import wrap_angle
from rotorwash.base.vector import Vec3
from rotorwash.content.techref.loadout import Store
from rotorwash.protocol.battle import Station
from rotorwash.view.scene.shapes.stores import DOOR_GUN_REST_RAD, is_in_shape, launcher_mesh, rounds_shown
from rotorwash.view.world3d.geometry import mesh_node

_SWING_RADPS = 3.0
_MOST_SWING_RAD = 1.3
_DOOR_MUZZLE_M = (0.0, 1.05, 0.0)


class Armament:
    """Places and directions are in the axes of the aircraft."""

    def __init__(self, parent: "NodePath[Any]", stores: tuple[Store, ...]) -> None:
        self._stores = stores
        self._mounts = [parent.attach_new_node("mount") for _ in stores]
        self._shown: list[int | None] = [None] * len(stores)
        self._weapons: dict[int, int] = {}
        self._swings = {index: (0.0, DOOR_GUN_REST_RAD) for index, store in enumerate(stores) if store.gunner}
        """Each door gun's angles: to the right of the way that it faces, and up."""
        for index, (store, mount) in enumerate(zip(stores, self._mounts, strict=True)):
            mount.set_pos(*store.place_m)
            self._point(index, *self._swings.get(index, (0.0, 0.0)))
            self._hang(index, rounds_shown(store, store.chain.launcher.rounds))

    def arm(self, stations: Iterable[Station]) -> None:
        for station in stations:
            self._weapons[station.store] = station.weapon
            shown = rounds_shown(self._stores[station.store], station.rounds)
            self._hang(station.store, shown if station.fitted else None)

    def swing(self, index: int, target_m: Vec3 | None, elapsed_s: float) -> bool:
        """Turn a door gun towards its target, or back to rest. Returns whether it has come to rest."""
        store, wanted = self._stores[index], (0.0, DOOR_GUN_REST_RAD)
        if target_m is not None:
            right, ahead, up = target_m - store.place_m
            aside_rad = wrap_angle(math.atan2(right, ahead) - store.facing_rad)
            wanted = (
                clamp(aside_rad, -_MOST_SWING_RAD, _MOST_SWING_RAD),
                math.atan2(up, math.hypot(right, ahead)),
            )
        # A single picture has no time in which to swing.
        most_rad = _SWING_RADPS * elapsed_s or math.pi
        aside_rad, up_rad = (
            clamp(goal, now - most_rad, now + most_rad)
            for goal, now in zip(wanted, self._swings[index], strict=True)
        )
        self._swings[index] = aside_rad, up_rad
        self._point(index, aside_rad, up_rad)
        return target_m is None and self._swings[index] == wanted

    def door_muzzle_m(self, index: int) -> Vec3:
        return Vec3(*self._mounts[index].get_mat().xform_point(_DOOR_MUZZLE_M))

    def guns_m(self, weapon: int) -> list[Vec3]:
        """Where this weapon of the cast's hangs, if it is a gun."""
        stores = (self._stores[index] for index, each in self._weapons.items() if each == weapon)
        return [store.place_m for store in stores if store.chain.launcher.look == "gun"]

    def _point(self, index: int, aside_rad: float, up_rad: float) -> None:
        heading_rad = self._stores[index].facing_rad + aside_rad
        self._mounts[index].set_hpr(-math.degrees(heading_rad), math.degrees(up_rad), 0.0)

    def _hang(self, index: int, shown: int | None) -> None:
        """With None the store is gone."""
        if self._shown[index] != shown:
            self._shown[index] = shown
            self._mounts[index].get_children().detach()
            if shown is not None and not is_in_shape(store := self._stores[index]):
                _launcher_node(store, shown).copy_to(self._mounts[index])


@lru_cache(maxsize=64)
def _launcher_node(store: Store, shown: int) -> "NodePath[Any]":
    return mesh_node(launcher_mesh(store, shown))
