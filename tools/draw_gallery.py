"""Render the gallery into docs/images with the product's own commands."""

import argparse
import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
SIZE, MOST_BYTES = "1600x900", 290_000
PICTURES = {
    "chase": "shot ridge-raid --at 103 --look=-112,12 --hud off",
    "cockpit": "shot ridge-raid --at 300 --view cockpit --look=0,-3 --hud off",
    "missile": "shot big-push --at 67.6 --look=-22,7 --hud off",
    "combat": "shot big-push --at 223.6 --look=11,7 --hud off",
    "sling-load": "shot heavy-lift --at 182 --look=115,3 --hud off",
    "airfield": "shot tools/airport-at-dusk.toml --at 15.3 --look=-47,-2 --hud off",
    "night": "shot night-owl --at 196.6 --look=-2,3 --hud off",
    "map": "shot big-push --at 226 --view tactical --hud off",
    "turntable": "view ka-32",
}


def rendered(command: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path, words = Path(folder) / "picture.png", command.split()
        out = ("--size", SIZE, "--out" if words[0] == "shot" else "--shot", str(path))
        run = [sys.executable, "-m", "rotorwash", *words, *out]
        subprocess.run(run, check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
        return Image.open(path).convert("RGB")


def best_jpeg(picture: Image.Image) -> bytes:
    for quality in range(92, 0, -2):
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True, progressive=True)
        if jpeg.tell() <= MOST_BYTES:
            break
    return jpeg.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"draw only these, of {', '.join(PICTURES)}")
    names = parser.parse_args().names
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"there is no picture {unknown[0]!r}; choose from {', '.join(PICTURES)}")
    for name in names or PICTURES:
        path = ROOT / "docs" / "images" / f"{name}.jpg"
        print(f"{path.name}: {path.write_bytes(best_jpeg(rendered(PICTURES[name]))) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
