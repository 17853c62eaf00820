"""Gives the memory of a sortie that has been left back to the system."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    # The views are full of cycles, and Python would not collect them for several sorties.
    gc.collect()
    # glibc keeps what is freed, in a heap for each thread that has built a scenery or a map.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
