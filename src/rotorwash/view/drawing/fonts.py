"""Finds one of the system's fonts for a name in a script that the shipped font lacks."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

_LAST_LATIN = "\u017f"
_WINDOWS = ("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf")
_MACOS = ("Supplemental/Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc")


def font_for(text: str, shipped: str) -> str:
    """The file of a font that has every letter. Failing that it is `shipped`, which shows a box for some."""
    if text.isascii() or not any(each > _LAST_LATIN and each.isalpha() for each in text):
        return shipped
    return _font_with("".join(sorted({each for each in text if each.isalpha()})), shipped)


@lru_cache(maxsize=256)
def _font_with(letters: str, shipped: str) -> str:
    if _has(shipped, letters):
        return shipped
    rare = "".join(each for each in letters if each > _LAST_LATIN)
    return next((each for each in _installed(rare) if _has(each, letters)), shipped)


def _installed(letters: str) -> Iterator[str]:
    yield from (str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", each)) for each in _WINDOWS)
    yield from (f"/System/Library/Fonts/{each}" for each in _MACOS)
    yield _best_match(letters)


@lru_cache(maxsize=64)
def _best_match(letters: str) -> str:
    wanted = "sans:charset=" + " ".join(f"{ord(each):x}" for each in f"a{letters}")
    with suppress(OSError, subprocess.SubprocessError):
        return os.fsdecode(
            subprocess.run(["fc-match", "-f", "%{file}", wanted], capture_output=True, timeout=1).stdout
        )
    return ""


def _has(file: str, letters: str) -> bool:
    if not Path(file).is_file():
        return False
    # Matplotlib is slow to import, and most players never need it here.
    from matplotlib.ft2font import FT2Font

    with suppress(OSError, RuntimeError):
        font = FT2Font(file)
        return all(font.get_char_index(ord(each)) for each in letters)
    return False
