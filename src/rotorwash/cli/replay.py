"""`rotorwash replay`: plays a recording, or flies its commands again to verify it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rotorwash.base.errors import InputError
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.cli import desktop, options, terminal

if TYPE_CHECKING:
    from rotorwash.records.recording import Recording

NOT_VERIFIED = 1


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording, such as sortie.rwr.")],
    verify: Annotated[bool, typer.Option("--verify", help="Rerun its commands and compare.")] = False,
    view: Annotated[
        options.View | None, typer.Option(help="The view to begin in.", case_sensitive=False)
    ] = None,
    theatre: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where its theatre is, if that has moved.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play a recording in a window, or verify it."""
    from rotorwash.cli.reports import flight_report

    recording = _read(file, theatre)
    if verify:
        _verify(file, recording, as_json)
    elif as_json:
        terminal.print_json({"verified": None, **flight_report.as_json(recording)})
    elif obstacle := desktop.why_no_window():
        terminal.note(f"Here is a summary, since {obstacle}.")
        flight_report.show(recording)
        moved = ["--theatre", theatre] if theatre else []
        flight_report.suggest({"Verify it": terminal.command_line("replay", file, *moved, "--verify")})
    else:
        from rotorwash.app.window import watch

        watch(recording, view.edition if view else None, terminal.say)


def _read(file: Path, theatre: Path | None) -> "Recording":
    from rotorwash.records.rwr import read_recording

    try:
        return read_recording(file, theatre)
    except InputError as error:
        fault = error.faults[0]
        if fault.place != "theatre":
            raise
        cause = f"{fault.cause} (--theatre DIR says where the one that it was flown on is)"
        raise InputError(fault.file, fault.place, cause) from None


def _verify(file: Path, recording: "Recording", as_json: bool) -> None:
    from rotorwash.cli.reports import flight_report
    from rotorwash.readings import clock
    from rotorwash.records.verify import first_difference

    terminal.note(f"Verifying {clock(recording.seconds)} of flight")
    with terminal.compiling():
        difference = first_difference(recording)
    if as_json:
        found = difference._asdict() if difference else None
        terminal.print_json({"verified": not found, "difference": found, **flight_report.as_json(recording)})
    elif not difference:
        terminal.say(f"Verified: {file}", "bold green")
        terminal.say(f"The rerun matches all {recording.ticks:,} ticks ({clock(recording.seconds)}).")
        terminal.say(f"Digest {recording.digest}")
    else:
        terminal.say(f"Not verified: {file}", "bold red")
        if difference.tick is None:
            terminal.say(f"The physics differs: {difference.cause}.")
        else:
            moment = f"tick {difference.tick} ({difference.tick / TICKS_PER_SECOND:.2f} s)"
            terminal.say(f"The first difference is at {moment}: {difference.cause}.")
    if difference:
        raise typer.Exit(NOT_VERIFIED)
