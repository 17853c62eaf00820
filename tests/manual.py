"""The manual's pages, and the examples in them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}

_FENCE = r"^ *```(?P<kind>[^\n`]*)\n(?P<body>.*?)^ *```$"
_INLINE_COMMAND = r"`(?P<line>(?:\w+=\S+ )*(?:\.venv/bin/)?(?:python3?|rotorwash|xvfb-run) [^`]+)`"


class Block(NamedTuple):
    kind: str
    """A fence's language, or `inline` for a command within a sentence."""
    text: str

    @property
    def file(self) -> str:
        """The file that a TOML example names in its first line."""
        named = re.match(r"# (?:Add to )?(\S+\.toml)\n", self.text)
        assert named, f"this example must begin with `# NAME.toml` or `# Add to NAME.toml`:\n{self.text}"
        return named[1]

    @property
    def is_addition(self) -> bool:
        return self.text.startswith("# Add to ")


def page(name: str) -> str:
    return PAGES[name].read_text(encoding="utf-8")


def prose(name: str) -> str:
    return re.sub(_FENCE, "", page(name), flags=re.DOTALL | re.MULTILINE)


def blocks(name: str) -> Iterator[Block]:
    for found in re.finditer(f"{_FENCE}|{_INLINE_COMMAND}", page(name), re.DOTALL | re.MULTILINE):
        yield Block("inline", found["line"]) if found["line"] else Block(found["kind"], found["body"])


def _examples(file: str) -> list[Block]:
    return [each for name in PAGES for each in blocks(name) if each.kind == "toml" and each.file == file]


def example(file: str) -> str:
    (whole,) = (each.text for each in _examples(file) if not each.is_addition)
    return whole


def additions(file: str) -> list[str]:
    return [each.text for each in _examples(file) if each.is_addition]
