"""Lets compiled code pass a named tuple of many tables by its address.

Numba passes a tuple as all of its fields, and an array as seven more, so a helper that takes the world
and the battle would have hundreds of arguments. Writing those out took half of all the time to compile.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_getattr_generic, models, register_model


class Reference(types.Type):  # type: ignore[misc]
    """Its fields are read as attributes, and that is all that it allows."""

    def __init__(self, bundle: Any) -> None:
        self.bundle = bundle
        super().__init__(f"Reference({bundle})")

    @property
    def mangling_args(self) -> tuple[str, list[Any]]:
        return "Reference", [self.bundle.instance_class.__module__, self.bundle.instance_class.__name__]


def _arrays_in(kind: Any) -> int:
    return (
        sum(map(_arrays_in, kind))
        if isinstance(kind, types.BaseNamedTuple)
        else isinstance(kind, types.Array)
    )


def _as_passed(kind: Any) -> Any:
    return Reference(kind) if _arrays_in(kind) > 2 else kind


@register_model(Reference)
class _Pointer(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.bundle).get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        fields = kind.bundle.fields
        return _as_passed(kind.bundle[fields.index(name)]) if name in fields else None


def _read_field(_context: Any, builder: Any, kind: Reference, pointer: Any, name: str) -> Any:
    index = kind.bundle.fields.index(name)
    field = cgutils.gep_inbounds(builder, pointer, 0, index)
    return field if isinstance(_as_passed(kind.bundle[index]), Reference) else builder.load(field)


def _by_reference(_typing_context: Any, arguments: Any) -> Any:
    passed = types.Tuple([_as_passed(each) for each in arguments])

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        given = zip(arguments, passed, cgutils.unpack_tuple(builder, values[0]), strict=True)
        held = [
            value if kind == new else cgutils.alloca_once_value(builder, value) for kind, new, value in given
        ]
        return context.make_tuple(builder, passed, held)

    return passed(arguments), generate


lower_getattr_generic(Reference)(_read_field)
by_reference = intrinsic(_by_reference)
"""Of a tuple of arguments: each that holds more than two arrays goes on the stack."""
