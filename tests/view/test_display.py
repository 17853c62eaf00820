import os
import subprocess
import sys

import pytest
from PIL import Image

from rotorwash.view.display import Display


@pytest.mark.needs_opengl
def test_a_screenshot_has_the_size_and_the_colours_of_the_display(tmp_path):
    with Display((65, 33), offscreen=True) as display:
        display.base.set_background_color(1.0, 0.0, 0.2)
        display.save_screenshot(tmp_path / "new" / "picture.png")
    picture = Image.open(tmp_path / "new" / "picture.png")
    assert (picture.size, picture.getcolors()) == ((65, 33), [(65 * 33, (255, 0, 51))])


@pytest.mark.skipif(sys.platform != "linux", reason="only Mesa's version can be overridden")
def test_an_opengl_that_is_too_old_gets_one_clear_message(tmp_path):
    too_old = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
    shot = ["shot", "first-light", "--at", "0", "--view", "chase", "--out", tmp_path / "picture.png"]
    run = subprocess.run(
        [sys.executable, "-m", "rotorwash", *shot], env=os.environ | too_old, capture_output=True, text=True
    )
    assert run.returncode == 2
    assert "needs OpenGL 3.3" in run.stderr
    assert "Traceback" not in run.stderr
