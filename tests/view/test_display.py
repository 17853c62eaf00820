import sys

import pytest
from command_line import in_new_process
from PIL import Image
from windows import x_server

from rotorwash.view.display import Display


@pytest.mark.needs_opengl
def test_a_screenshot_has_the_size_and_the_colours_of_the_display(tmp_path):
    with Display((65, 33), offscreen=True) as display:
        display.base.set_background_color(1.0, 0.0, 0.2)
        display.save_screenshot(tmp_path / "new" / "picture.png")
    picture = Image.open(tmp_path / "new" / "picture.png")
    assert (picture.size, picture.getcolors()) == ((65, 33), [(65 * 33, (255, 0, 51))])


@pytest.mark.skipif(sys.platform != "linux", reason="only Mesa's version can be overridden")
def test_a_picture_with_an_opengl_that_is_too_old_says_what_to_install(tmp_path):
    too_old = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
    message = in_new_process("shot", "first-light", "--out", tmp_path / "picture.png", **too_old).refusal
    assert "a picture needs OpenGL 3.3" in message
    assert "apt install libegl1" in message


@pytest.mark.needs_xvfb
def test_the_window_with_no_opengl_at_all_says_what_to_install(tmp_path):
    # The loader gives up at the first file of the name that it wants.
    (tmp_path / "libGL.so.1").touch()
    with x_server() as x_display:
        message = in_new_process(DISPLAY=x_display, LD_LIBRARY_PATH=str(tmp_path)).refusal
    assert "the window needs OpenGL 3.3" in message
    assert "apt install libegl1" in message
