"""Reads a glTF accessor into an array: interleaved, sparse or quantised."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.models.source import Source

VALUE_LIMIT = 20_000_000
"""Numbers read from a whole file, however many of its accessors share the same bytes."""

_TYPES = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


class Accessors:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._read: dict[int, NDArray[Any]] = {}
        self._values = 0

    def rows(self, index: int, *types: str) -> NDArray[Any]:
        source, place = self._source, f"accessors[{index}]"
        accessor = source.item(source.gltf.accessors, "accessors", index)
        if accessor.type not in types:
            raise source.error(place, f"must be of the type {' or '.join(types)} for its use")
        if index in self._read:
            return self._read[index]
        shape, kind = (accessor.count, _WIDTHS[accessor.type]), accessor.component_type
        self._values += shape[0] * shape[1]
        if self._values > VALUE_LIMIT:
            raise source.error(place, f"the model is over the limit of {VALUE_LIMIT:,} numbers")
        if accessor.buffer_view is None:
            rows = np.zeros(shape, _TYPES[kind])
        else:
            rows = self._run(accessor.buffer_view, accessor.byte_offset, kind, shape, place)
        if sparse := accessor.sparse:
            at, values = sparse.indices, sparse.values
            which = self._run(at.buffer_view, at.byte_offset, at.component_type, (sparse.count, 1), place)
            if which.max() >= len(rows) or len(which) > len(rows):
                raise source.error(place, "its sparse indices are beyond its count")
            rows[which[:, 0]] = self._run(
                values.buffer_view, values.byte_offset, kind, (sparse.count, shape[1]), place
            )
        if accessor.normalized and rows.dtype.kind != "f":
            rows = np.maximum(rows / np.iinfo(rows.dtype).max, -1.0)
        if not np.isfinite(rows).all():
            raise source.error(place, "holds a number that is not finite")
        self._read[index] = rows
        return rows

    def _run(self, view: int, offset: int, kind: int, shape: tuple[int, int], place: str) -> NDArray[Any]:
        data, item = self._source.view(view), np.dtype(_TYPES[kind])
        row_bytes = shape[1] * item.itemsize
        stride = self._source.gltf.buffer_views[view].byte_stride or row_bytes
        if stride < row_bytes:
            raise self._source.error(place, "its rows are wider than the stride of its buffer view")
        if offset + stride * (shape[0] - 1) + row_bytes > len(data):
            raise self._source.error(place, "runs past the end of its buffer view")
        return np.ndarray(shape, item, data, offset, (stride, item.itemsize)).copy()
