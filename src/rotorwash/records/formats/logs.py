"""How the lists of commands and events are read."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Raw, ValidationError, msgpack

from rotorwash.protocol.events import Event
from rotorwash.records.messages import unpack_command, unpack_event
from rotorwash.records.recording import Stamped

Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,128}\Z")]
ENTRY_LIMIT = 5_000_000
# Counts are limited as well as bytes, since a tiny entry takes far more memory than file.
_Commands = Annotated[list[tuple[int, Raw]], Meta(max_length=ENTRY_LIMIT)]
_Stamped = Annotated[list[Stamped], Meta(max_length=ENTRY_LIMIT)]
_Events = Annotated[list[Raw], Meta(max_length=ENTRY_LIMIT)]


def unpack_commands(data: bytes) -> tuple[Stamped, ...]:
    # Far quicker, and only a key that does not exist, or a fault, needs them read one by one.
    with suppress(ValidationError):
        return tuple(msgpack.decode(data, type=_Stamped, strict=False))
    return tuple(Stamped(tick, unpack_command(each)) for tick, each in msgpack.decode(data, type=_Commands))


def unpack_events(data: bytes | Raw) -> tuple[Event, ...]:
    return tuple(unpack_event(each) for each in msgpack.decode(data, type=_Events))
