"""The `rotorwash` command: finds the subcommand, runs it, and turns every error into one message.

Each subcommand is the module of its name in this package. It holds either a function `command`, or
a `typer.Typer` called `app` if it has subcommands of its own. Only the one that is asked for is
imported, which keeps Numba and Panda3D out of the commands that need neither.
"""

import gc
import importlib
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from rotorwash.base import folders
from rotorwash.base.errors import Fault, RotorwashError
from rotorwash.base.version import VERSION
from rotorwash.cli import desktop, terminal
from rotorwash.cli.options import View

COMMANDS = {
    "fly": "Fly a mission in a window.",
    "run": "Fly a mission by autopilot, with no window.",
    "batch": "Fly a mission by autopilot on many seeds.",
    "shot": "Render one moment of a mission to a picture.",
    "view": "Show an aircraft or a glTF model on a turntable.",
    "replay": "Play a recording, or verify it.",
    "trim": "Find the power and the controls for level flight.",
    "missions": "List the shipped missions and your own.",
    "check": "List every fault in a mission or a catalogue file.",
    "generate": "Write a new mission for any theatre.",
    "schema": "Print the JSON Schema of a mission file, for editors.",
    "pack": "Share missions, aircraft and theatres.",
    "saves": "List, upgrade and copy profiles and their saves.",
    "techref": "Read the catalogue of figures.",
    "theatre": "Make a theatre from real elevation, or describe one.",
    "airfield": "Run an airfield's traffic alone.",
}
KEEP_FILES_AT_HOME = ("fly", "pack", "saves")
FIRST_MISSION = "first-light"
FIRST_OUTPUT = "rotorwash-out"

# Starting up makes a million objects that all live on, and Python's usual 700 would walk them many times.
OBJECTS_BETWEEN_COLLECTIONS = 50_000

# As a shell reports SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> NoReturn:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    terminal.tolerate_any_encoding()
    warnings.showwarning = lambda message, *_, **__: terminal.warn(str(message))
    _turn_logs_on(os.environ.get("ROTORWASH_LOG", ""))
    if "_ROTORWASH_COMPLETE" in os.environ:
        _application(list(COMMANDS))(prog_name="rotorwash")
    status = execute(sys.argv[1:])
    # The collection at exit would walk all of Numba, for nothing.
    gc.freeze()
    sys.exit(status)


def execute(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        status = _reporting_errors(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except SystemExit as stop:
        # This is how Rich, printing the help, meets a closed pipe.
        if isinstance(stop.__context__, BrokenPipeError):
            return PIPE_CLOSED
        raise
    except OSError as error:
        # What is left is no fault of one input: a full disk under the output, say.
        terminal.error(str(Fault(str(error.filename or ""), "", error.strerror or str(error))))
        return terminal.BAD_INPUT
    return status


def _reporting_errors(arguments: Sequence[str]) -> int:
    try:
        _invoke(arguments)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        asked = context.command_path if context else terminal.program()
        message = " ".join(error.format_message().split()).replace("Value error, ", "")
        terminal.error(f"{message.removesuffix('.')} (see `{asked} --help`)")
        return terminal.BAD_INPUT
    except RotorwashError as error:
        terminal.error(str(error))
        return terminal.BAD_INPUT
    return 0


def _invoke(arguments: Sequence[str]) -> None:
    wanted = [word for word in arguments if word in COMMANDS][:1]
    root = typer.main.get_command(_application(wanted))
    with root.make_context(terminal.program(), list(arguments)) as context:
        root.invoke(context)


def _application(wanted: Sequence[str]) -> typer.Typer:
    """The commands that are not wanted get only their line in the help."""
    app = typer.Typer(
        # A shell can complete only a command of one word.
        add_completion=terminal.program() == "rotorwash",
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(_start)
    for name, summary in COMMANDS.items():
        if name not in wanted:
            app.command(name, help=summary)(lambda: None)
        elif hasattr(module := importlib.import_module(f"rotorwash.cli.{name}"), "app"):
            app.add_typer(module.app, name=name, help=summary)
        else:
            app.command(name)(module.command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rotorwash {VERSION}")
        raise typer.Exit


def _start(
    context: typer.Context,
    edition: Annotated[
        View | None, typer.Option(help="The view to open the game in.", case_sensitive=False)
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A helicopter mission simulator. With no command, it opens the game."""
    if context.invoked_subcommand:
        if edition:
            context.fail("--edition goes with no command; `fly` takes --view.")
        if context.invoked_subcommand in KEEP_FILES_AT_HOME:
            _warn_of_a_read_only_home()
    elif obstacle := desktop.why_no_window():
        terminal.note(f"The autopilot flies {FIRST_MISSION} with no window, since {obstacle}.")
        _invoke(["run", FIRST_MISSION, "--out", FIRST_OUTPUT])
    else:
        from rotorwash.app.window import play

        _warn_of_a_read_only_home()
        play(edition.edition if edition else None, terminal.say)


def _warn_of_a_read_only_home() -> None:
    home = folders.home().absolute()
    if not os.access(next(filter(os.path.lexists, (home, *home.parents)), home), os.W_OK):
        cure = "Set ROTORWASH_HOME to a folder that can be."
        terminal.warn(f"{home} cannot be written, so nothing can be kept. {cure}")


def _turn_logs_on(names: str) -> None:
    """`ROTORWASH_LOG=game` turns on `rotorwash.game`, and `all` every log. Commas part several names."""
    if not (chosen := names.casefold().replace(",", " ").split()):
        return
    logging.basicConfig(format="%(name)s: %(message)s")
    for name in chosen:
        logging.getLogger("rotorwash" if name == "all" else f"rotorwash.{name}").setLevel(logging.DEBUG)
