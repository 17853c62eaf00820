"""Tells two sticks of one model apart, by what SDL knows of them and pygame does not pass on."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path


def mark_of(module_file: str, instance: int) -> str:
    """Its serial number and its socket, as far as either is known. `module_file` is linked with SDL."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else module_file)
        sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        sdl.SDL_JoystickGetSerial.restype = sdl.SDL_JoystickPath.restype = ctypes.c_char_p
        stick = ctypes.c_void_p(sdl.SDL_JoystickFromInstanceID(instance))
        serial, path = (
            (ask(stick) or b"").decode("ascii", "ignore")
            for ask in (sdl.SDL_JoystickGetSerial, sdl.SDL_JoystickPath)
        )
    except (OSError, AttributeError):
        return ""
    # Linux numbers its devices in the order that they come, but also says which socket each is in.
    if path.startswith("/dev/input/"):
        with suppress(OSError):
            path = Path("/sys/class/input", Path(path).name, "device", "phys").read_text("ascii", "ignore")
    return "".join(filter(str.isprintable, f"{serial} {path}")).strip()[:400]
