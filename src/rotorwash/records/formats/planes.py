"""Lays out a column of 32-bit values so that it packs well. Nothing is lost."""

import numpy as np
from numpy.typing import NDArray


def to_planes(values: NDArray[np.int32]) -> bytes:
    """Each as its change from the last, with the sign in the lowest bit; all the first bytes come first.

    A column that changes slowly then has upper bytes of zero, in long runs.
    """
    changes = np.diff(values, prepend=np.int32(0))
    folded = ((changes << 1) ^ (changes >> 31)).astype("<i4")
    return folded.view(np.uint8).reshape(-1, 4).T.tobytes()


def from_planes(data: bytes) -> NDArray[np.int32]:
    planes = np.frombuffer(data, np.uint8).reshape(4, -1)
    # Several times as quick as a transposed copy.
    folded = np.stack(tuple(planes), axis=1).view("<u4").ravel()
    changes: NDArray[np.uint32] = (folded >> 1) ^ -(folded & 1)
    return changes.cumsum(dtype=np.uint32).view(np.int32)
