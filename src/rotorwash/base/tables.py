"""Tables of records, declared once as a class with annotations and laid out from that."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, Protocol, TypeVar, cast, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

Row = TypeVar("Row", covariant=True)
T = TypeVar("T")

# Every field takes eight bytes, so a row has no padding to leak into a digest.
_FIELD_TYPES: dict[type, str] = {float: "<f8", int: "<i8"}


class Table(Protocol[Row]):
    """A NumPy record array, typed so that a misspelt field is caught before it runs."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Row]: ...
    @overload
    def __getitem__(self, index: int, /) -> Row: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Table[Row]": ...


class Several(Protocol[T]):
    """A field that holds a few numbers. Declare it as `Annotated[Several[float], count]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


@cache
def dtype_of(record: type) -> np.dtype[Any]:
    """The layout of a record whose fields are floats, integers, several of those, or other records."""
    hints = get_type_hints(record, include_extras=True)
    layout = np.dtype([(name, _layout(kind)) for name, kind in hints.items()], align=True)
    # A tuple's rows reach users, who may pickle them. The rest get fields ten times as quick as NumPy's.
    row = (
        np.record
        if issubclass(record, tuple)
        else type(record.__name__, (np.void,), {name: _field(name) for name in hints})
    )
    return np.dtype((row, layout))


def _field(name: str) -> property:
    return property(itemgetter(name), lambda row, value: row.__setitem__(name, value))


def _layout(kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        return _FIELD_TYPES[kind.__origin__.__args__[0]], kind.__metadata__
    return _FIELD_TYPES.get(kind) or dtype_of(kind)


def new_table(record: type[T], rows: int) -> Table[T]:
    return cast(Table[T], np.zeros(rows, dtype_of(cast(type, record))))


def joined(tables: Sequence[Table[Any]]) -> Table[Any]:
    """The rows of them all, in a new table."""
    arrays = [as_array(table) for table in tables]
    return cast(Table[Any], np.concatenate([each.view("u1") for each in arrays]).view(arrays[0].dtype))


def as_array(table: Table[Any]) -> NDArray[Any]:
    return table  # type: ignore[return-value]


def column(table: Table[Any], name: str) -> NDArray[Any]:
    """A writable view, by a name such as `position_m.x`."""
    array = as_array(table)
    for part in name.split("."):
        array = array[part]
    return array


def columns(table: Table[Any]) -> dict[str, NDArray[Any]]:
    """Every `column`, by its name."""

    def walk(array: NDArray[Any], prefix: str) -> Iterator[tuple[str, NDArray[Any]]]:
        for name in array.dtype.names or ():
            if array[name].dtype.names:
                yield from walk(array[name], f"{prefix}{name}.")
            else:
                yield prefix + name, array[name]

    return dict(walk(as_array(table), ""))
