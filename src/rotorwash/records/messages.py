"""How commands and events are stored: as MessagePack, since JSON has no NaN and a refused command may.

A refused command may also name a key that does not exist, so that one field is read as any text.
"""

from typing import Any, Literal, cast

import numpy as np
from msgspec import Raw, Struct, ValidationError, msgpack

from rotorwash.protocol.commands import Command, Key, Press, Release
from rotorwash.protocol.events import Event, Refused


class _AnyKey(Struct, forbid_unknown_fields=True):
    command: Literal["Press", "Release"]
    key: str
    aircraft: int


class _AnyRefusal(Struct):
    event: Literal["refused"]
    tick: int
    command: Raw
    reason: str


def _plain_number(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{value!r} cannot be recorded")


pack = msgpack.Encoder(enc_hook=_plain_number).encode
# Not strict, so that 0 and 1 stand for false and true, as they do for the simulation.
_commands: msgpack.Decoder[Command] = msgpack.Decoder(Command, strict=False)
_events: msgpack.Decoder[Event] = msgpack.Decoder(Event)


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
