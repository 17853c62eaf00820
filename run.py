#!/usr/bin/env python3
"""Run Rotorwash from a checkout: `python3 run.py [ARGS]`, or `python3 run.py test [PYTEST ARGS]`.

The first run makes `.venv` beside this file and installs the project there. This file needs only
the standard library, and keeps to syntax that an old Python can read as far as the version check.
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

OLDEST_PYTHON = (3, 11)

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "rotorwash-install.json"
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
            prepare(with_tools=testing)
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
        return hand_over(["pytest", *(passed_on or SIDE_BY_SIDE)])
    os.environ["ROTORWASH_PROGRAM"] = as_typed()
    return hand_over(["rotorwash", *arguments])


def check_python() -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        needed = "{}.{}".format(*OLDEST_PYTHON)
        raise SetupError(
            f"Rotorwash needs Python {needed} or newer, and this is {sys.version.split()[0]}. "
            f"Install a newer one and start this file with it, as in `python{needed} run.py`."
        )


def prepare(with_tools: bool) -> None:
    """Bring `.venv` up to date. Its stamp says what it was made for, and what was installed in it."""
    made_for = {"checkout": str(ROOT), "python": sys.version_info[1]}
    stamp = read_stamp()
    has_tools = stamp.get("tools") is True
    wanted = {"made_for": made_for, "inputs": inputs_digest(), "tools": with_tools or has_tools}
    if stamp == wanted and PYTHON.exists():
        return
    # An environment holds its own full path, so one that has moved is of no use.
    can_be_kept = stamp.get("made_for") == made_for or not STAMP.exists()
    if not (can_be_kept and PYTHON.exists() and pip("--version", quietly=True)):
        stamp = {}
        make_environment()
    # An empty stamp makes the next run start afresh, if this one is cut off with a package half unpacked.
    STAMP.write_text("{}")
    installed = install(".[dev]" if with_tools or has_tools else ".")
    STAMP.write_text(json.dumps(wanted if installed else {**stamp, "made_for": made_for}))
    if not installed:
        raise SetupError("pip could not install the libraries; its reason is above. Is the network up?")


def read_stamp() -> Dict[str, Any]:
    try:
        return dict(json.loads(STAMP.read_text()))
    except (OSError, ValueError, TypeError):
        return {}


def inputs_digest() -> str:
    contents = [(ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS)]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def make_environment() -> None:
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        raise SetupError(
            "this Python lacks its venv module. On Debian or Ubuntu: `sudo apt install python3-venv`."
        )
    say(f"Making {VENV}")
    if subprocess.call([sys.executable, "-I", "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        raise SetupError(f"{VENV} could not be made; the reason is above.")


def install(project: str) -> bool:
    say("Installing Rotorwash and its libraries. This takes a minute or two, and is done only once.")
    command = ["install", "--disable-pip-version-check", "--prefer-binary", "--editable", project]
    if pip(*command, "--constraint", CONSTRAINTS):
        return True
    say("The tested versions could not be installed. Trying the newest that suit this machine.")
    return pip(*command)


def pip(*arguments: str, quietly: bool = False) -> bool:
    # Standard output is kept for the command's own result, which may be JSON.
    output = subprocess.DEVNULL if quietly else sys.stderr
    command = [str(PYTHON), "-I", "-m", "pip", *arguments]
    status = subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    if status < 0:
        raise SetupError("pip was stopped. The next run starts the installation again.")
    return status == 0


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


def hand_over(module_and_arguments: List[str]) -> int:
    # -P keeps a user's `random.py` in the working folder from standing in for Python's own.
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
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
