"""The folder of files that a flight leaves."""

import tempfile
from pathlib import Path

from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file
from rotorwash.records.recording import Recording
from rotorwash.records.reports.acmi import write_acmi
from rotorwash.records.reports.events_jsonl import events_jsonl
from rotorwash.records.reports.track_csv import track_csv
from rotorwash.records.rwr import write_recording

DEBRIEF = "debrief.html"
TRACK = "track.csv"
EVENTS = "events.jsonl"
RECORDING = "sortie.rwr"
TACVIEW = "flight.zip.acmi"
FILES = (DEBRIEF, TRACK, EVENTS, RECORDING, TACVIEW)


def prepare_folder(folder: Path) -> None:
    """Make the folder, and find out now, before a flight, whether the files can be written there."""
    try:
        if blocked := next((each for each in (folder, *folder.parents) if each.is_file()), None):
            raise InputError(blocked, "", "this is a file, and a folder is needed for the output")
        if taken := next((name for name in FILES if (folder / name).is_dir()), None):
            raise InputError(folder / taken, "", "cannot be written: a folder has this name")
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(folder, "", f"cannot be written: {error.strerror}") from None


def write_folder(folder: Path, recording: Recording) -> None:
    """Files of the same names are replaced, and all others are left alone."""
    from rotorwash.records.debrief.page import debrief_html

    # The recording goes first: all the rest can be made again from it.
    write_recording(folder / RECORDING, recording)
    write_file(folder / TRACK, track_csv(recording))
    write_file(folder / EVENTS, events_jsonl(recording))
    write_acmi(folder / TACVIEW, recording)
    write_file(folder / DEBRIEF, debrief_html(recording))
