"""Opens a window, or an offscreen buffer that needs no display, and takes pictures of it."""

import io
import sys
from pathlib import Path
from typing import Self

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipeSelection,
    GraphicsWindow,
    WindowProperties,
    load_prc_file_data,
)
from PIL import Image

from rotorwash.base.errors import RotorwashError
from rotorwash.base.files import write_file

_SETTINGS = """
gl-version 3 3
gl-depth-zero-to-one true
textures-power-2 none
audio-library-name p3openal_audio
notify-level-audio fatal
notify-level-openalAudio fatal
print-pipe-types false
notify-level-display fatal
notify-level-egldisplay fatal
notify-level-x11display fatal
notify-level-glgsg error
notify-level-device fatal
notify-level-ShowBase error
"""
_INSTALL_MESA = (
    "Install your graphics card's driver, or Mesa, which needs no card "
    "(on Debian or Ubuntu: `sudo apt install libegl1 libgl1 libgl1-mesa-dri`)."
)
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class NoOpenGLError(RotorwashError):
    """This machine cannot draw."""


class _Base(ShowBase):
    def createBaseAudioManagers(self) -> None:  # noqa: N802
        """A display opens no sound device. `Sound` does, for a window."""


class Display:
    """The one surface that the views draw on. Close it before opening another."""

    def __init__(
        self, size: tuple[int, int] = (1280, 720), *, offscreen: bool = False, title: str = "Rotorwash"
    ) -> None:
        load_prc_file_data("rotorwash", _SETTINGS)
        self.offscreen = offscreen
        self.base = _Base(windowType="none")
        output = _open(self.base, size, offscreen, title)
        if output is None:
            self.base.destroy()
            what = "a picture" if offscreen else "the window"
            cure = _INSTALL_MESA if sys.platform == "linux" else "Update the graphics driver."
            raise NoOpenGLError(
                f"{what} needs OpenGL 3.3, which was not found. {cure} `rotorwash run` needs none."
            )
        self.output = output
        self.base.task_mgr.remove("igLoop")
        self.base.disable_mouse()
        self.base.adjustWindowAspectRatio(size[0] / size[1])
        self.base.set_background_color(0.0, 0.0, 0.0, 1.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, as it is now. Never zero, even while the window is minimised."""
        return max(1, self.output.get_x_size()), max(1, self.output.get_y_size())

    @property
    def in_software(self) -> bool:
        """Whether the processor does the drawing, for want of a graphics card."""
        renderer = self.output.get_gsg().get_driver_renderer().lower()
        return any(name in renderer for name in _SOFTWARE_RENDERERS)

    @property
    def is_software_window(self) -> bool:
        return self.in_software and not self.offscreen

    @property
    def screen_size(self) -> tuple[int, int]:
        """In pixels, or zeros where that is not known."""
        pipe = self.output.get_pipe()
        return pipe.get_display_width(), pipe.get_display_height()

    def reshape(self, size: tuple[int, int], full_screen: bool) -> None:
        """Ask for a window of this size, or one that fills the screen at the screen's own resolution."""
        if isinstance(self.output, GraphicsWindow):
            window = WindowProperties()
            window.set_fullscreen(full_screen)
            window.set_size(*(self.screen_size if full_screen and all(self.screen_size) else size))
            self.output.request_properties(window)

    def take_events(self) -> None:
        """Take in the window's events and run Panda3D's tasks. It draws nothing: a `Scene` does."""
        self.base.task_mgr.step()

    def screenshot(self) -> Image.Image:
        """Render what is set up now, and return it."""
        # A window shows a frame only when the next begins.
        for _ in range(1 if self.offscreen else 2):
            self.base.graphics_engine.render_frame()
        texture = self.output.get_screenshot()
        size = texture.get_x_size(), texture.get_y_size()
        return Image.frombytes("RGB", size, bytes(texture.get_ram_image_as("RGB")), "raw", "RGB", 0, -1)

    def save_screenshot(self, path: Path) -> None:
        png = io.BytesIO()
        self.screenshot().save(png, "PNG")
        write_file(path, png.getvalue())

    def close(self) -> None:
        self.base.destroy()


def _open(base: ShowBase, size: tuple[int, int], offscreen: bool, title: str) -> GraphicsOutput | None:
    pixels = FrameBufferProperties()
    pixels.set_rgb_color(True)
    pixels.set_rgba_bits(8, 8, 8, 0)
    pixels.set_back_buffers(0 if offscreen else 1)
    window = WindowProperties(WindowProperties.get_default())
    window.set_size(*size)
    window.set_title(title)
    for module in ("p3headlessgl", "pandagl") if offscreen and sys.platform == "linux" else ("pandagl",):
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
        if pipe is None or not pipe.is_valid():
            continue
        base.pipe = pipe
        base.windowType = "offscreen" if offscreen else "onscreen"
        base.open_main_window(props=window, fbprops=pixels, pipe=pipe, makeCamera=False, requireWindow=False)
        if base.win is not None and _glsl_version(base.win) >= (3, 30):
            return base.win
    return None


def _glsl_version(output: GraphicsOutput) -> tuple[int, int]:
    driver = output.get_gsg()
    return driver.get_driver_shader_version_major(), driver.get_driver_shader_version_minor()
