"""Makes the recorder of a flight again from the tape in its save."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from rotorwash.base.errors import InputError
from rotorwash.base.reading import legible
from rotorwash.records.formats.tape import StoredTape, check_recording, load_tape
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.tape import Reel
from rotorwash.sim.simulation import Simulation

_PLACE = "tape"


def resumed(
    stored: StoredTape, sim: Simulation, file: str, known: Sequence[Reel] = ()
) -> tuple[Recorder, Recording]:
    """The recorder of `sim`, and the flight so far, which can be watched but not flown again.

    Reels that are `known` to be sound are not unpacked in full.
    """
    try:
        tape, stretches = load_tape(stored, sim.scenario, sim.tick, known)
        recorder = Recorder(sim, tape)
        check_recording(recording := recorder.recording(stretches), file, _PLACE)
    # NumPy raises the first for bytes that do not fill their table.
    except (ValueError, msgspec.DecodeError, zlib.error, RecursionError) as error:
        raise InputError(file, _PLACE, f"the save is not valid: {legible(error)}") from None
    return recorder, replace(recording, commands=(), digests={}, snapshots={})
