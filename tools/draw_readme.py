"""Render the README's three views with `rotorwash shot`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
MOMENTS = {"chase": ("dustoff", 215), "cockpit": ("ridge-raid", 300), "tactical": ("ridge-raid", 300)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for view, (mission, seconds) in MOMENTS.items():
            picture = Path(folder) / f"{view}.png"
            options = ("--at", str(seconds), "--view", view, "--size", "1600x900", "--out", str(picture))
            subprocess.run([sys.executable, "-m", "rotorwash", "shot", mission, *options], check=True)
            Image.open(picture).save(IMAGES / f"{view}.jpg", quality=86, optimize=True)


if __name__ == "__main__":
    main()
