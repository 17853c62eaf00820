"""Keeps compiled entries on disk, safely for any number of processes that start at once.

Numba's own cache would not do. It misses a change to a callee in another file, two processes can overwrite
each other's entries in its index, a damaged file stops it, and it loads the whole compiler to read anything.
"""

import gc
import hashlib
import pickle
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file

_IMPORT = re.compile(rb"^from rotorwash\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)
_CHECKSUM_BYTES = 32
_OTHER_VERSIONS_KEPT_S = 30 * 24 * 3600
_listeners: list[Callable[[], None]] = []


class CachedEntry(CPUDispatcher):  # type: ignore[misc]
    """Has a file for each set of argument types. One process compiles it, and the others wait and read it."""

    def __init__(self, function: Callable[..., Any], module: str, options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions={"nopython": True, **options})
        self._module = module.removeprefix("rotorwash.")
        # Now, and not at the first call: by then an upgrade may have changed the files under this process.
        self._sources = sources_digest(self._module)

    def compile(self, signature: Any) -> Any:
        # A call from compiled code names the same tuple by another type, and would be compiled again.
        arguments = (numba.types.BaseTuple.from_types(signature[0].types),)
        # Numba's lock comes before a file's, as it does where one entry calls another.
        with global_compiler_lock:
            if arguments not in self.overloads and not self._load(path := self._path(arguments)):
                for notify in tuple(_listeners):
                    notify()
                with _alone_at(path), _collecting_garbage_seldom():
                    if not self._load(path):
                        super().compile(arguments)
                        _store(path, self.overloads[arguments])
                        _drop_old_versions(path)
            return self.overloads[arguments].entry_point

    def _path(self, arguments: tuple[Any, ...]) -> Path:
        machine = (sys.implementation.cache_tag, numba.__version__, self.targetctx.codegen().magic_tuple())
        key = f"{self._sources} {machine} {numba.config.OPT} {arguments[0].name}"
        name = f"{self._module}.{self.py_func.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:24]}"
        return folders.cache() / "kernels" / f"{name}.bin"

    def _load(self, path: Path) -> bool:
        try:
            data = path.read_bytes()
        except OSError:
            return False
        checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if hashlib.sha256(payload).digest() != checksum:
            return False
        # A pickle is safe enough: the cache is the user's own, and holds machine code anyway.
        compiled = CompileResult._rebuild(self.targetctx, *pickle.loads(payload))
        self.targetctx.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        self.add_overload(compiled)
        return True


def _store(path: Path, compiled: Any) -> None:
    assert not compiled.library.has_dynamic_globals, "it holds addresses that are this process's alone"
    payload = serialize.dumps(compiled._reduce())
    try:
        write_file(path, hashlib.sha256(payload).digest() + payload)
    except InputError:
        warnings.warn(
            f"{folders.cache()} cannot be written, so every start will compile again. "
            "Set ROTORWASH_CACHE to a folder that can be.",
            stacklevel=1,
        )


def _drop_old_versions(path: Path) -> None:
    with suppress(OSError):
        for other in path.parent.glob(f"{path.name.rpartition('-')[0]}-*.bin"):
            if time.time() - other.stat().st_mtime > _OTHER_VERSIONS_KEPT_S:
                other.unlink()
                other.with_suffix(".lock").unlink(missing_ok=True)


@contextmanager
def _alone_at(path: Path) -> Iterator[None]:
    from filelock import FileLock

    with ExitStack() as held:
        # With no lock the work is only done twice, since a file appears whole or not at all.
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(path.with_suffix(".lock")))
        yield


@contextmanager
def _collecting_garbage_seldom() -> Iterator[None]:
    """The compiler makes millions of objects that it keeps, and walking them again and again is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 50, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def when_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` whenever an entry is not in the cache, and must be compiled or waited for."""
    _listeners.append(notify)
    try:
        yield
    finally:
        _listeners.remove(notify)


@cache
def sources_digest(module: str) -> str:
    """Of a module and all that it imports, since any of them may hold a kernel or a constant."""
    reached, waiting = set(), [module]
    while waiting:
        if (each := waiting.pop()) not in reached:
            reached.add(each)
            waiting += _source(each)[1]
    return hashlib.sha256(b"".join(_source(each)[0] for each in sorted(reached))).hexdigest()


@cache
def _source(module: str) -> tuple[bytes, list[str]]:
    """Its text, and the modules that it imports."""
    path = folders.PACKAGE.joinpath(*module.split(".")).with_suffix(".py")
    if not path.is_file():
        return b"", []
    text, imported = path.read_bytes(), []
    for home, names in _IMPORT.findall(text):
        is_package = folders.PACKAGE.joinpath(*home.decode().split(".")).is_dir()
        parts = re.findall(r"\w+", names.decode()) if is_package else []
        imported += [home.decode(), *(f"{home.decode()}.{part}" for part in parts)]
    return text, imported
