"""Running the command line from a test. The `cli` fixture is the quick way, in the test's own process."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rotorwash.base.folders import PACKAGE


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self) -> str:
        """The message, once it is sure that the input was refused in the proper way."""
        assert self.status == 2, self
        assert "Traceback" not in self.err
        (message,) = (line for line in self.err.splitlines() if line.startswith("error: "))
        return message


Cli = Callable[..., Result]


def environment(**changes: str | None) -> dict[str, str]:
    """For a child process that imports the package under test. None removes a variable."""
    merged = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), **changes}
    return {name: value for name, value in merged.items() if value is not None}


def in_new_process(*arguments: object, cwd: Path | None = None, **variables: str | None) -> Result:
    command = [sys.executable, "-m", "rotorwash", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=300
    )
    return Result(done.returncode, done.stdout, done.stderr)
