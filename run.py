#!/usr/bin/env python3
"""Run Rotorwash from a checkout: `python3 run.py [ARGS]`, or `python3 run.py test [PYTEST ARGS]`.

The first run makes `.venv` beside this file and installs the project there; a read-only checkout has its
environment in the user's cache. This file needs only the standard library, and keeps to syntax that an old
Python can read as far as the version check.
"""

import hashlib
import importlib.util
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Dict, Iterator, List

OLDEST_PYTHON, NEWEST_PYTHON_TRIED = (3, 11), (3, 14)

ROOT = Path(__file__).resolve().parent
CONSTRAINTS = "constraints.txt"
# The whole suite runs a file at a time on each core. Each worker needs about a gigabyte.
SIDE_BY_SIDE = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]


class SetupError(Exception):
    """The environment cannot be made. The message says what to do."""


def main(arguments: List[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        check_python()
        with one_installer_at_a_time():
            python = prepare(with_tools=testing).python
    except (SetupError, OSError) as error:
        say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        say("Interrupted. The next run starts the installation again.")
        return 130
    if testing:
        # The tests run from the checkout, so a path that is relative to the caller must be made whole.
        passed_on = [from_the_caller(each) for each in arguments[1:]]
        os.chdir(ROOT)
        return hand_over(python, ["pytest", *(passed_on or SIDE_BY_SIDE)])
    os.environ["ROTORWASH_PROGRAM"] = as_typed()
    return hand_over(python, ["rotorwash", *arguments])


def check_python() -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        needed = "{}.{}".format(*OLDEST_PYTHON)
        raise SetupError(
            f"Rotorwash needs Python {needed} or newer, and this is {sys.version.split()[0]}. "
            f"Install a newer one and start this file with it, as in `python{needed} run.py`."
        )


def prepare(with_tools: bool) -> "Environment":
    """The environment to run in, brought up to date."""
    environment = Environment(ROOT / ".venv")
    if not (environment.is_ready(with_tools) or environment.can_be_written()):
        cache = Path(os.environ.get("ROTORWASH_CACHE") or Path.home() / ".cache" / "rotorwash").resolve()
        environment = Environment(cache / f"venv-{hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:12]}")
    if not environment.is_ready(with_tools):
        if not environment.can_be_written():
            raise SetupError(
                f"neither {ROOT} nor {environment.folder.parent} can be written, and the libraries must go "
                "somewhere. Set ROTORWASH_CACHE to a folder that can be."
            )
        environment.update(with_tools)
    return environment


class Environment:
    """A virtual environment. Its stamp says what it was made for, and what was installed in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._stamp = folder / "rotorwash-install.json"

    def is_ready(self, with_tools: bool) -> bool:
        return self._read_stamp() == self._wanted(with_tools) and self.python.exists()

    def can_be_written(self) -> bool:
        nearest = next(each for each in (self.folder, *self.folder.parents) if os.path.lexists(each))
        return os.access(nearest, os.W_OK)

    def update(self, with_tools: bool) -> None:
        stamp, wanted = self._read_stamp(), self._wanted(with_tools)
        # An environment holds its own full path, so one that has moved is of no use.
        can_be_kept = stamp.get("made_for") == wanted["made_for"] or not self._stamp.exists()
        if not (can_be_kept and self.python.exists() and self.pip("--version", quietly=True)):
            stamp = {}
            self.make()
        # An empty stamp makes the next run start afresh, if this one is cut off with a package half unpacked.
        self._stamp.write_text("{}")
        installed = self._install(".[dev]" if wanted["tools"] else ".")
        self._stamp.write_text(json.dumps(wanted if installed else {**stamp, "made_for": wanted["made_for"]}))
        if not installed:
            raise SetupError(f"pip could not install the libraries; its reason is above. {likely_cure()}")

    def make(self) -> None:
        if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
            raise SetupError(
                "this Python lacks its venv module. On Debian or Ubuntu: `sudo apt install python3-venv`."
            )
        say(f"Making {self.folder}")
        command = [sys.executable, "-I", "-m", "venv", "--clear", str(self.folder)]
        if subprocess.call(command, stdout=sys.stderr):
            raise SetupError(f"{self.folder} could not be made; the reason is above.")

    def pip(self, *arguments: str, quietly: bool = False) -> bool:
        # Standard output is kept for the command's own result, which may be JSON.
        output = subprocess.DEVNULL if quietly else sys.stderr
        command = [str(self.python), "-I", "-m", "pip", *arguments]
        status = subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        if status < 0:
            raise SetupError("pip was stopped. The next run starts the installation again.")
        return status == 0

    def _install(self, project: str) -> bool:
        say("Installing Rotorwash and its libraries. This takes a minute or two, and is done only once.")
        # Where a library has no wheel, building it would take a compiler and a long time to fail.
        command = ["install", "--disable-pip-version-check", "--only-binary=:all:", "--editable", project]
        if self.pip(*command, "--constraint", CONSTRAINTS):
            return True
        say("The tested versions could not be installed. Trying the newest that suit this machine.")
        return self.pip(*command)

    def _wanted(self, with_tools: bool) -> Dict[str, Any]:
        inputs = b"\0".join((ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS))
        return {
            "made_for": {"checkout": str(ROOT), "python": sys.version_info[1]},
            "inputs": hashlib.sha256(inputs).hexdigest(),
            "tools": with_tools or self._read_stamp().get("tools") is True,
        }

    def _read_stamp(self) -> Dict[str, Any]:
        try:
            return dict(json.loads(self._stamp.read_text()))
        except (OSError, ValueError, TypeError):
            return {}


def likely_cure() -> str:
    if sys.version_info[:2] <= NEWEST_PYTHON_TRIED:
        return "Is the network up?"
    tried = "{}.{}".format(*NEWEST_PYTHON_TRIED)
    return f"Some may not be built yet for a Python as new as this one. Try `python{tried} run.py`."


@contextmanager
def one_installer_at_a_time() -> Iterator[None]:
    """Runs that start together wait for the first. The lock is on this file, and ends with the process."""
    with Path(__file__).open("rb") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            # Windows' locks stop readers too, so this one is on a byte past the end.
            os.lseek(file.fileno(), 1 << 30, os.SEEK_SET)
            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:
                        break
        else:
            import fcntl

            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def hand_over(python: Path, module_and_arguments: List[str]) -> int:
    # -P keeps a user's `random.py` in the working folder from standing in for Python's own.
    command = [str(python), "-P", "-m", *module_and_arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, which deals with it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def from_the_caller(argument: str) -> str:
    path, separator, test = argument.partition("::")
    names_a_test_file = path.endswith(".py") or "/" in path or os.sep in path
    return (
        f"{Path(path).resolve()}{separator}{test}" if names_a_test_file and Path(path).exists() else argument
    )


def as_typed() -> str:
    """This command, for the hints that Rotorwash prints."""
    if os.name == "nt":
        return subprocess.list2cmdline(["python", sys.argv[0]])
    name = Path(sys.executable).name
    return f"{name if name.startswith('python') else 'python3'} {shlex.quote(sys.argv[0])}"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
