"""What the commands print with. Results go to standard output, and all else to standard error."""

import codecs
import errno
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from rotorwash.base.shell import pasteable

BAD_INPUT = 2
"""The exit status that goes with `error`."""

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ASCII_STAND_INS = {"°": " deg", "×": "x", "−": "-", "–": "-", "—": "-", "±": "+/-", "…": "...", "·": "-"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with status 1, which here means that a verification failed.
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


# Markup is off, so that a user's `[bold]` stays text. Style with `rich.text.Text`, or `style=`.
out: Console = _Console(markup=False, highlight=False, emoji=False)
err: Console = _Console(markup=False, highlight=False, emoji=False, stderr=True)


def print_json(document: object) -> None:
    """All that a command prints on standard output when it is given --json."""
    print(json.dumps(document, indent=2, allow_nan=False))


def say(text: str, style: str = "") -> None:
    """A line of the result. It is never wrapped, so that a path or a command in it can be copied."""
    out.print(Text(printable(text), style), soft_wrap=True)


def note(text: str) -> None:
    err.print(Text(printable(text)), soft_wrap=True)


def warn(text: str) -> None:
    err.print(Text.assemble(("warning: ", "yellow"), _as_typed(text)), soft_wrap=True)


def error(text: str) -> None:
    err.print(Text.assemble(("error: ", "bold red"), _as_typed(text)), soft_wrap=True)


def table(*headings: str | Column) -> Table:
    """A table in the one style. A cell that is too long is folded, never cut."""
    columns = (Column(each, overflow="fold") if isinstance(each, str) else each for each in headings)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def printable(text: str) -> str:
    """With no control characters: a file's name may hold some, and a terminal would obey them."""
    return _CONTROL_CHARACTERS.sub(lambda found: repr(found[0])[1:-1], text)


def program() -> str:
    """The command as the user typed it. `run.py` passes its own name on in the environment."""
    as_module = sys.argv[0].endswith("__main__.py")
    return os.environ.get("ROTORWASH_PROGRAM") or ("python -m rotorwash" if as_module else "rotorwash")


def command_line(*arguments: object) -> str:
    """A command to suggest, ready to be pasted into the user's shell."""
    return f"{program()} {pasteable(*arguments)}"


@contextmanager
def working(message: str) -> Iterator[Callable[[str], None]]:
    """A spinner with a clock, or plain lines where there is no terminal. Call it to name the next step."""
    if not err.is_interactive:
        note(message)
        yield note
        return
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    spinner = SpinnerColumn("line" if err.options.ascii_only else "dots")
    columns = (spinner, TextColumn("{task.description}", markup=False), TimeElapsedColumn())
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(printable(message), total=None)
        yield lambda step: progress.update(task, description=printable(step))


@contextmanager
def compiling() -> Iterator[None]:
    """Says so if code must be compiled inside it, and is silent if all comes from the cache."""
    from rotorwash.base.kernel_cache import when_compiling

    with ExitStack() as shown:
        started = False

        def show() -> None:
            nonlocal started
            if not started:
                started = True
                shown.enter_context(working("Compiling the simulation (only once; up to a minute or so)"))

        with when_compiling(show):
            yield


def tolerate_any_encoding() -> None:
    """A character that the console's encoding lacks gets a stand-in, and never stops the program."""
    codecs.register_error("rotorwash", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rotorwash")


def _stand_in(failure: UnicodeError) -> tuple[str, int]:
    assert isinstance(failure, UnicodeEncodeError)
    character = failure.object[failure.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _ASCII_STAND_INS.get(character) or unaccented or "?", failure.start + 1


def _as_typed(message: str) -> str:
    """The library's messages say `rotorwash check`, whatever the user typed to get here."""
    return printable(message.replace("`rotorwash ", f"`{program()} "))
