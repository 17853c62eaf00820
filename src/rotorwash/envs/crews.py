"""What an agent in one aircraft of a mission sees, and what its actions ask for."""

import math
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from rotorwash.content.missions.cast import Cast, Side
from rotorwash.envs.checks import LARGEST
from rotorwash.protocol.battle import Gate, Gunnery
from rotorwash.protocol.combat import CeaseFire, CycleTarget, CycleWeapon, Dispense, Fire
from rotorwash.protocol.commands import Command, MoveStick, SetControls
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.work import StartWork, StopWork
from rotorwash.sim.drills.observing import NAMES as DRILL_NAMES
from rotorwash.sim.drills.records import Task
from rotorwash.sim.drills.step import STICK_SHARE

CONTACTS, MATES = 6, 4
ACTION_NAMES = (
    *("collective", "forward", "right", "pedal_right"),
    *("fire", "next_target", "next_weapon", "dispense", "work"),
)
_PRESSED = 0.5


def _thing(name: str, *more: str) -> tuple[str, ...]:
    return tuple(f"{name}_{each}" for each in ("present", "right_m", "forward_m", "up_m", *more))


OBSERVATION_NAMES = (
    *DRILL_NAMES[Task.HOVER],
    *("torque", "fuel_kg", "health", "rounds", "can_fire", "has_target", "is_working"),
    *(name for n in range(CONTACTS) for name in _thing(f"contact{n}", "hostile", "in_sight", "targeted")),
    *(name for n in range(MATES) for name in _thing(f"mate{n}")),
)


def crew_spaces() -> tuple[Space[Any], Space[Any]]:
    return Box(-LARGEST, LARGEST, (len(OBSERVATION_NAMES),), np.float32), Box(
        -1.0, 1.0, (len(ACTION_NAMES),), np.float32
    )


class Crew:
    """Its buttons act as they go down, past a half."""

    def __init__(self, cast: Cast, aircraft: int, is_stabilised: bool) -> None:
        self.aircraft, self._cast, self._is_stabilised = aircraft, cast, is_stabilised
        self._held = [False] * (len(ACTION_NAMES) - 4)

    def commands(self, action: NDArray[np.float64], frame: Frame) -> list[Command]:
        lever, forward, right, pedal, *buttons = action.clip(-1.0, 1.0).tolist()
        own, lever = self.aircraft, 0.5 + 0.5 * lever
        commands: list[Command] = [
            MoveStick(STICK_SHARE * forward, STICK_SHARE * right, pedal, lever, aircraft=own)
            if self._is_stabilised
            else SetControls(lever, forward, right, pedal, aircraft=own)
        ]
        before, self._held = self._held, [each > _PRESSED for each in buttons]
        fire, target, weapon, dispense, work = (
            now and not was for now, was in zip(self._held, before, strict=True)
        )
        asked: list[tuple[bool, Command]] = [
            (target, CycleTarget(aircraft=own)),
            (weapon, CycleWeapon(aircraft=own)),
            (fire, Fire(keep=True, aircraft=own)),
            (before[0] and not self._held[0], CeaseFire(aircraft=own)),
            (dispense, Dispense(aircraft=own)),
            (work, StopWork(aircraft=own) if self._is_working(frame) else StartWork(aircraft=own)),
        ]
        return commands + [command for is_asked, command in asked if is_asked]

    def observation(self, frame: Frame) -> NDArray[np.float32]:
        """Of other sides, only what its own knows."""
        now, battle, own = frame.readout(self.aircraft), frame.battle, self.aircraft
        sine, cosine = math.sin(now.heading_rad), math.cos(now.heading_rad)

        def level(east: float, north: float, up: float) -> tuple[float, float, float]:
            return east * cosine - north * sine, east * sine + north * cosine, up

        def seen(x_m: float, y_m: float, z_m: float) -> tuple[float, ...]:
            return 1.0, *level(x_m - now.x_m, y_m - now.y_m, z_m - now.z_m)

        gunnery = Gunnery._make(battle.gunnery.item(own)) if len(battle.gunnery) else None
        target, stores = gunnery.target if gunnery else -1, battle.stations
        way = (
            now.waypoint_range_m * math.sin(now.waypoint_bearing_rad),
            now.waypoint_range_m * math.cos(now.waypoint_bearing_rad),
        )
        values = [
            *level(*way, -now.waypoint_below_m),
            *level(now.east_mps, now.north_mps, now.climb_mps),
            *(now.pitch_rad, now.roll_rad, sine, cosine),
            *(now.pitch_rate_radps, now.roll_rate_radps, now.yaw_rate_radps),
            *(now.agl_m, now.airspeed_mps, now.rotor_speed),
            *(now.collective, now.cyclic_forward, now.cyclic_right, now.pedal_right),
            *(now.torque, now.fuel_kg, battle.entities["health"][own] if gunnery else now.alive),
            stores["rounds"][(stores["aircraft"] == own) & (stores["weapon"] == gunnery.weapon)].sum()
            if gunnery
            else 0,
            *(bool(gunnery and gunnery.gate == Gate.READY), target >= 0, self._is_working(frame)),
        ]
        contacts = battle.contacts[battle.contacts["destroyed"] == 0]
        nearest = contacts[
            np.argsort(np.hypot(contacts["x_m"] - now.x_m, contacts["y_m"] - now.y_m), kind="stable")
        ]
        for each in nearest[:CONTACTS]:
            is_hostile = self._cast.entities[each["entity"]].side is Side.ENEMY
            values += (
                *seen(each["x_m"], each["y_m"], each["z_m"]),
                is_hostile,
                each["in_sight"],
                each["entity"] == target,
            )
        values += [0.0] * (7 * (CONTACTS - len(nearest[:CONTACTS])))
        for mate in frame.aircraft[[each for each in self._cast.flight if each != own]]:
            values += seen(mate["x_m"], mate["y_m"], mate["z_m"]) if mate["alive"] else (0.0,) * 4
        return np.array(values + [0.0] * (len(OBSERVATION_NAMES) - len(values)), np.float32)

    def _is_working(self, frame: Frame) -> bool:
        return bool(frame.work.rigs and frame.work.rigs[self.aircraft].job)
