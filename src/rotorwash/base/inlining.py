"""Keeps Numba from optimising a helper, and making machine code of it, when it will only ever be inlined.

That is a third of the time to compile. It takes Numba's private hooks, so it is done only with versions
that it has been tried on. Any other gives the same code, later.
"""

from types import SimpleNamespace
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_TRIED_ON = ((0, 68),)


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen

    def get_pointer_to_function(self, _name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _library: Any, *more: Any) -> None:
        super().__init__(typing, target, _LinkedOnly(target.codegen(), "helper"), *more)


HELPER_OPTIONS: dict[str, Any] = {"forceinline": True}
if numba.version_info.short in _TRIED_ON:
    HELPER_OPTIONS["pipeline_class"] = _HelperCompiler
