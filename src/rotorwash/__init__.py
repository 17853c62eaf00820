"""Rotorwash, a helicopter mission simulator.

The names listed here are the public interface. They load on first use, so that importing the
package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rotorwash.base.errors import InputError, RotorwashError, SimulationError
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
    )
    from rotorwash.protocol.frame import Advisory, Caution, Frame, HoverUnmet, Phase
    from rotorwash.protocol.realism import PRESETS, Realism
    from rotorwash.sim.simulation import Simulation

__all__ = [
    "PRESETS",
    "Advisory",
    "Caution",
    "CentreTrim",
    "Fail",
    "ForceTrim",
    "Frame",
    "HoverUnmet",
    "InputError",
    "Key",
    "MoveStick",
    "Phase",
    "Press",
    "Realism",
    "Release",
    "RotorwashError",
    "SetAutoHover",
    "SetAutopilot",
    "SetControls",
    "SetRealism",
    "SetThrottle",
    "Simulation",
    "SimulationError",
]

_HOMES = ("base.errors", "protocol.commands", "protocol.frame", "protocol.realism", "sim.simulation")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
