"""Finds out whether a window can be opened, without loading Panda3D."""

import ctypes
import os
import sys
import threading
from functools import cache

from rotorwash.base.errors import quoted

_PATIENCE_S = 5.0


def why_no_window() -> str:
    """A clause to begin a message with, or nothing if there is a display."""
    if sys.platform in ("win32", "darwin"):
        return "there is no display" if "SSH_CONNECTION" in os.environ else ""
    # Panda3D opens its window through X11, under Wayland too.
    if not (name := os.environ.get("DISPLAY")):
        return "there is no display (DISPLAY is not set)"
    return "" if _answers(name) else f"the display cannot be opened (DISPLAY is {quoted(name)})"


@cache
def _answers(name: str) -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        # There is no telling, and the window will say what it lacks.
        return True
    xcb.xcb_connect.restype = ctypes.c_void_p
    answered = threading.Event()

    def connect() -> None:
        # It is left open: a server resets when its last client goes, and could then refuse the window.
        connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(name), None))
        if not xcb.xcb_connection_has_error(connection):
            answered.set()

    # A server that is frozen, or behind a firewall, never replies.
    attempt = threading.Thread(target=connect, daemon=True)
    attempt.start()
    attempt.join(_PATIENCE_S)
    return answered.is_set()
