"""What the readers of all formats say alike."""

from os import PathLike

from rotorwash.base.errors import InputError, quoted


def legible(text: object, longest: int = 200) -> str:
    """A name from a file, or a decoder's words that may quote one: short, and with nothing unprintable."""
    return "".join(filter(str.isprintable, str(text)))[:longest].strip()


def require_version(file: str | PathLike[str], place: str, version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(file, place, f"must be a whole number such as {newest}, not {quoted(version)}")
    if version > newest:
        cause = f"version {quoted(version)} needs a newer Rotorwash; this one reads up to {newest}"
        raise InputError(file, place, cause)
