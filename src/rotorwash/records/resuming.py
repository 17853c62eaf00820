"""Makes the recorder of a flight again from the tape in its save."""

import zlib

import msgspec

from rotorwash.base.errors import InputError
from rotorwash.base.reading import legible
from rotorwash.records.formats.tape import StoredTape, check_recording, load_tape
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.tape import Tape
from rotorwash.sim.simulation import Simulation

_PLACE = "tape"


def resumed(
    stored: StoredTape, sim: Simulation, file: str, known: Tape | None = None
) -> tuple[Recorder, Recording]:
    """The recorder of `sim`, and the flight so far, which can be watched but not flown again.

    What it shares with a tape that is `known` to be sound is not unpacked in full.
    """
    try:
        tape, stretches = load_tape(stored, sim.scenario, sim.tick, known)
        recorder = Recorder(sim, tape)
        check_recording(recording := recorder.watchable(stretches), file, _PLACE)
    # NumPy raises the first for bytes that do not fill their table.
    except (ValueError, msgspec.DecodeError, zlib.error, RecursionError) as error:
        raise InputError(file, _PLACE, f"the save is not valid: {legible(error)}") from None
    return recorder, recording
