"""What makes a refusal clear."""

from collections.abc import Iterator
from contextlib import contextmanager

from rotorwash.base.errors import InputError

_LONGEST_MESSAGE = 1500


def unclear(error: InputError) -> str:
    """What is wrong with its message, if anything."""
    for fault in error.faults:
        if not fault.cause or not (fault.file or fault.place.startswith("--")):
            return "a message with no file or no cause"
        if len(str(fault)) > _LONGEST_MESSAGE:
            return "a very long message"
        # Only a list of choices takes several lines, and each of them is indented.
        if not str(fault).replace("\n  ", "").replace("\u00a0", "").isprintable():
            return "a message with control characters"
    return ""


@contextmanager
def past_a_clear_refusal() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if unclear(error):
            raise
