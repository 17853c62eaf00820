"""How soon the window shows something, and how soon its menus answer while the compiler works behind them.

It needs Xvfb and xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from windows import SIZE, Player, running, x_server

from benchmarks import command_line


def processor_s(process: subprocess.Popen) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def launch(name: str, x_display: str, **variables: str) -> None:
    variables = {**os.environ, **variables, "DISPLAY": x_display, "ROTORWASH_LOG": "game"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    began_s = time.perf_counter()
    with running([sys.executable, "-m", "rotorwash"], env=variables, **pipes) as game:
        player = Player(x_display, game)
        for moment in ("first frame", "ready"):
            player.wait_for(moment)
            wall_s = time.perf_counter() - began_s
            print(f"{name}, {moment}: {wall_s:.2f} s, of which {processor_s(game):.2f} s of processor")
        player.window = player.xdotool("search", "--sync", "--name", "^Rotorwash")
        player.xdotool("windowsize", player.window, *map(str, SIZE), "windowfocus", "--sync", player.window)
        player.click("Settings", then="Options")
        waits_s = []
        for key, screen in (("Return", "ControlsScreen"), ("Escape", "Options")) * 8:
            time.sleep(0.5)
            began_s = time.perf_counter()
            player.xdotool("key", key)
            player.wait_for(f"screen: {screen}")
            waits_s.append(time.perf_counter() - began_s)
        waits_s.sort()
        print(f"{name}, key to screen: {waits_s[len(waits_s) // 2]:.2f} s, at worst {waits_s[-1]:.2f} s")


def main() -> None:
    command_line(__doc__).parse_args()
    with x_server() as display, tempfile.TemporaryDirectory() as folder:
        launch("Warm", display, ROTORWASH_HOME=f"{folder}/warm")
        launch("Empty cache", display, ROTORWASH_HOME=f"{folder}/cold", ROTORWASH_CACHE=f"{folder}/cache")


if __name__ == "__main__":
    main()
