"""How commands and events are stored: as MessagePack, since JSON has no NaN and a refused command may.

A refused command may also name a key that does not exist, so that one field is read as any text.
"""

import math
from typing import Literal, cast

from msgspec import Raw, Struct, ValidationError, msgpack

from rotorwash.base.errors import quoted
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.combat import Hit, Spotted
from rotorwash.protocol.commands import Command, Key, Press, Release
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.scenery import Crushed
from rotorwash.protocol.work import LoadReleased
from rotorwash.sim.state.state import plain_number


class _AnyKey(Struct, forbid_unknown_fields=True):
    command: Literal["Press", "Release"]
    key: str
    aircraft: int


class _AnyRefusal(Struct):
    event: Literal["refused"]
    tick: int
    command: Raw
    reason: str


pack = msgpack.Encoder(enc_hook=plain_number).encode
# Not strict, so that 0 and 1 stand for false and true, as they do for the simulation.
_commands: msgpack.Decoder[Command] = msgpack.Decoder(Command, strict=False)
_events: msgpack.Decoder[Event] = msgpack.Decoder(Event, strict=False)


def unpack_command(data: bytes | Raw) -> Command:
    try:
        return _commands.decode(data)
    except ValidationError as error:
        if not str(error).endswith("`$.key`"):
            raise
    stored = msgpack.decode(data, type=_AnyKey)
    return (Press if stored.command == "Press" else Release)(cast(Key, stored.key), aircraft=stored.aircraft)


def unpack_event(data: bytes | Raw) -> Event:
    try:
        return _events.decode(data)
    except ValidationError as error:
        if not str(error).endswith("`$.command.key`"):
            raise
    stored = msgpack.decode(data, type=_AnyRefusal)
    return Refused(stored.tick, unpack_command(stored.command), stored.reason)


def misfit(event: Event, scenario: Scenario, aeroplanes: int = 0) -> str:
    """Why a stored event cannot be of this scenario, if it names something that is not there."""
    members = scenario.cast
    for name in event.__struct_fields__:
        value = getattr(event, name)
        match name:
            case "aircraft":
                fits = (
                    (NOBODY if isinstance(event, Spotted | LoadReleased) else 0)
                    <= value
                    < len(members.flyers)
                )
            case "entity":
                fits = 0 <= value < len(members.entities)
            case "person" | "people":
                fits = all(
                    0 <= each < len(members.people) for each in (value if name == "people" else [value])
                )
            case "aeroplane":
                fits = 0 <= value < aeroplanes
            case "load":
                fits = 0 <= value < len(members.cargo)
            case "by" | "target" | "speaker" if isinstance(value, int):
                fits = NOBODY <= value < len(members.entities)
            case "weapon":
                fits = any(each.id == value for each in members.weapons) or (
                    isinstance(event, Hit) and not value
                )
            case "structure":
                fits = (
                    (NOBODY if isinstance(event, Crushed) else 0) <= value < len(scenario.scenery.structures)
                )
            case "level":
                fits = min(ThreatLevel) <= value <= max(ThreatLevel)
            case "direction" | "normal":
                fits = all(map(math.isfinite, value))
            case _:
                fits = not isinstance(value, float) or math.isfinite(value)
        if not fits:
            return f"its {name} cannot be {quoted(value)} in this mission"
    return ""
