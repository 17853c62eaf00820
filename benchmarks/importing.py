"""Time and memory to import a whole 1″ tile with voids in it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy import ndimage

from benchmarks import command_line

SIDE, VOID = 3601, -32768


def rough_tile() -> np.ndarray:
    """Mountains, with voids on 2% of them."""
    luck = np.random.default_rng(1)
    heights_m = (
        1500 + 500 * ndimage.zoom(luck.normal(size=(61, 61)), SIDE / 61) + luck.normal(0, 2, (SIDE, SIDE))
    )
    holes = ndimage.zoom(luck.normal(size=(277, 277)), 13, order=1)
    return np.where(holes > np.quantile(holes, 0.98), VOID, np.maximum(heights_m, 5)).astype(">i2")


def main() -> None:
    command_line(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (tile := Path(folder) / "N46E008.hgt").write_bytes(rough_tile().tobytes())
        arguments = ["-m", "rotorwash", "theatre", "import", str(tile), "--out", f"{folder}/out", "--json"]
        child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"the import failed with status {status}")
    peak_mb = usage.ru_maxrss / (1024 if sys.platform == "linux" else 1024**2)
    print(f"A 1″ tile, with its preview: {usage.ru_utime + usage.ru_stime:.1f} s, {peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
