"""The two decorators that compile hot code. Numba is used nowhere outside this package."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from rotorwash.base.bundles import by_reference
from rotorwash.base.inlining import HELPER_OPTIONS
from rotorwash.base.kernel_cache import CachedEntry

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

# Never fastmath: it reorders arithmetic, and the bits would differ between machines.
# Kernels allocate nothing, so they do without the runtime that counts references to arrays.
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: F) -> F:
    """A helper: inlined when compiled code calls it, plain Python otherwise, with the same bits."""
    return cast(F, register_jitable(**HELPER_OPTIONS, **OPTIONS)(function))


def entry(function: F) -> F:
    """A way into compiled code from Python. It is compiled on first use and kept on disk."""
    # Each needs its own name in the machine code, and globals that can be found again when it is loaded.
    names = {"__name__": __name__, "by_reference": by_reference, "body": kernel(function)}
    enter = FunctionType(_enter.__code__, names, function.__name__)
    enter.__qualname__, enter.__doc__ = function.__qualname__, function.__doc__
    return cast(F, CachedEntry(enter, function.__module__, {"nogil": True, **OPTIONS}))


def always_alike(function: F) -> F:
    """An entry for one caller whose arguments never change type. Not checking them saves 10 µs a call."""
    dispatcher: Any = function
    compiled = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is not None:
            return compiled(arguments)
        result = dispatcher(*arguments)
        # Naming the types takes milliseconds, and as a rule an entry has only the one form.
        forms = dispatcher.signatures
        compiled = dispatcher.get_overload(forms[0] if len(forms) == 1 else (numba.typeof(arguments),))
        return result

    return cast(F, call)


body: Callable[..., Any]


def _enter(*arguments: Any) -> Any:
    return body(*by_reference(arguments))  # noqa: F821 - each entry has a `body` of its own.


def operator_of(kind: type, *operators: Callable[..., Any]) -> Callable[[F], F]:
    """Let compiled code use a NamedTuple's method as these operators."""

    def register(method: F) -> F:
        def choose(self: Any, other: Any) -> F | None:
            return method if getattr(self, "instance_class", None) is kind else None

        for each in operators:
            overload(each, jit_options={**HELPER_OPTIONS, **OPTIONS}, strict=False)(choose)
        return method

    return register


def local_copy(record: T) -> T:
    """A record that the caller only reads. Compiled code gets a copy on its stack.

    A loop that reads the copy can be vectorised, since no write to a table can reach it.
    """
    return record


def _stack_copy(_typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        copy = cgutils.alloca_once(builder, context.get_data_type(record))
        cgutils.raw_memcpy(builder, copy, arguments[0], cgutils.intp_t(record.size), 1)
        return copy

    return record(record), generate


_compiled_stack_copy = intrinsic(_stack_copy)
overload(local_copy, inline="always")(lambda record: lambda record: _compiled_stack_copy(record))


def put(table: Any, index: int, row: tuple[Any, ...]) -> None:
    """Write a whole row of a table from a tuple of its fields."""
    table[index] = row


def _store_fields(_typing_context: Any, record: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        values = cgutils.unpack_tuple(builder, arguments[1])
        for (name, kind), value, given in zip(record.members, values, row, strict=True):
            place = cgutils.get_record_member(
                builder, arguments[0], record.offset(name), context.get_data_type(kind)
            )
            builder.store(context.cast(builder, value, given, kind), place)

    return numba.void(record, row), generate


_compiled_store_fields = intrinsic(_store_fields)
overload(put, jit_options={**HELPER_OPTIONS, **OPTIONS}, strict=False)(
    lambda table, index, row: lambda table, index, row: _compiled_store_fields(table[index], row)
)
