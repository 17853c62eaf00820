"""The real game in a real window, on an X server of its own, and a player with real keys and clicks."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from command_line import environment

# Long enough for a first compile on a slow machine. Nothing waits this long unless it is broken.
PATIENCE_S = 240
SIZE = (640, 360)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(*name):
    reading, writing = os.pipe()
    command = [
        "Xvfb",
        *name,
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        "1280x720x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with running(command, pass_fds=[writing], stderr=subprocess.DEVNULL), os.fdopen(reading) as pipe:
        os.close(writing)
        yield f":{int(pipe.readline())}"


class Player:
    """Works the keyboard, and follows the game by its log."""

    def __init__(self, x_display, game):
        self._environment = environment(DISPLAY=x_display)
        self._lines, self.log = queue.Queue(), []
        threading.Thread(target=lambda: [*map(self._lines.put, game.stdout), self._lines.put(None)]).start()

    def xdotool(self, *arguments):
        options = {"env": self._environment, "timeout": PATIENCE_S, "text": True}
        return subprocess.check_output(["xdotool", *arguments], **options).strip()

    def wait_for(self, words):
        with suppress(queue.Empty):
            while (line := self._lines.get(timeout=PATIENCE_S)) is not None:
                self.log.append(line)
                if words in line:
                    return line
        pytest.fail(f"the game never said {words!r}:\n{''.join(self.log)}")

    def click(self, label, then=""):
        """On the row whose label begins so, once it has been drawn. `then` is the screen that follows."""
        screens = [index for index, line in enumerate(self.log) if "screen: " in line]
        drawn = [line for line in self.log[screens[-1] :] if "row at" in line and f": {label}" in line]
        line = drawn[-1] if drawn else self.wait_for(f": {label}")
        across, down = map(float, line.split("row at ")[1].partition(":")[0].split())
        place = str(round(across * SIZE[0])), str(round(down * SIZE[1]))
        self.xdotool("mousemove", "--window", self.window, *place, "click", "1")
        if then:
            self.wait_for(f"screen: {then}")


@contextmanager
def game_window(x_display, *arguments):
    command = [sys.executable, "-m", "rotorwash", *map(str, arguments)]
    variables = environment(DISPLAY=x_display, ROTORWASH_LOG="game")
    with running(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as game:
        player = Player(x_display, game)
        player.wait_for("ready")
        player.window = player.xdotool("search", "--sync", "--name", "^Rotorwash")
        player.xdotool("windowsize", player.window, *map(str, SIZE), "windowfocus", "--sync", player.window)
        yield player
        assert game.wait(PATIENCE_S) == 0
