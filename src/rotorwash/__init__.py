"""Rotorwash, a helicopter mission simulator.

The names listed here are the public interface. They load on first use, so that importing the
package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rotorwash.base.errors import InputError, RotorwashError, SimulationError
    from rotorwash.protocol.battle import Gate, Gunner, RoundKind, ThreatLevel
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
    from rotorwash.protocol.commands import (
        CentreTrim,
        Fail,
        ForceTrim,
        Key,
        MoveStick,
        Press,
        Release,
        SetAutoHover,
        SetAutopilot,
        SetControls,
        SetRealism,
        SetThrottle,
        TakeControls,
    )
    from rotorwash.protocol.feel import GyroStatus, Look, SetGyro
    from rotorwash.protocol.frame import Advisory, Caution, Frame, HoverUnmet, Phase
    from rotorwash.protocol.orders import Order, Separation, SetGroup, SetSeparation
    from rotorwash.protocol.realism import PRESETS, Realism
    from rotorwash.protocol.traffic import CallTower, TrafficPhase
    from rotorwash.protocol.work import ReleaseLoad, SetHoverGate, StartWork, StopWork
    from rotorwash.records.folder import write_folder
    from rotorwash.records.playback import Playback
    from rotorwash.records.recorder import Recorder
    from rotorwash.records.rwr import read_recording
    from rotorwash.records.verify import first_difference
    from rotorwash.sim.analysis.linear import LinearModel, linearize, trim
    from rotorwash.sim.simulation import Simulation

__all__ = [
    "PRESETS",
    "Advisory",
    "CallTower",
    "Caution",
    "CeaseFire",
    "CentreTrim",
    "CycleTarget",
    "CycleWeapon",
    "Dispense",
    "Fail",
    "Fire",
    "ForceTrim",
    "Frame",
    "Gate",
    "Gunner",
    "GyroStatus",
    "HoverUnmet",
    "InputError",
    "Jettison",
    "Key",
    "LinearModel",
    "Look",
    "MoveStick",
    "Order",
    "Phase",
    "Playback",
    "Press",
    "Realism",
    "Recorder",
    "Release",
    "ReleaseLoad",
    "RotorwashError",
    "RoundKind",
    "SelectTarget",
    "SelectWeapon",
    "Separation",
    "SetAutoHover",
    "SetAutopilot",
    "SetControls",
    "SetGroup",
    "SetGyro",
    "SetHoverGate",
    "SetRealism",
    "SetSeparation",
    "SetThrottle",
    "SetWeaponsFree",
    "Simulation",
    "SimulationError",
    "StartWork",
    "StopWork",
    "TakeControls",
    "ThreatLevel",
    "TrafficPhase",
    "first_difference",
    "linearize",
    "read_recording",
    "trim",
    "write_folder",
]

_HOMES = (
    "base.errors",
    "protocol.battle",
    "protocol.combat",
    "protocol.commands",
    "protocol.feel",
    "protocol.orders",
    "protocol.frame",
    "protocol.realism",
    "protocol.traffic",
    "protocol.work",
    "sim.analysis.linear",
    "sim.simulation",
    "records.recorder",
    "records.playback",
    "records.rwr",
    "records.verify",
    "records.folder",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
