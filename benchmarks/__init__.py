"""Measurements of speed, memory and the pilots' results. Run one with `python -m benchmarks.NAME`."""

import argparse
import sys
from pathlib import Path

# The benchmarks fly with the tests' own helpers, which pytest finds in the same way.
if (_TESTS := str(Path(__file__).resolve().parent.parent / "tests")) not in sys.path:
    sys.path.insert(0, _TESTS)


def command_line(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
