"""Write the shipped theatre `cumberland` from the elevation sample that comes with Matplotlib."""

import argparse

import numpy as np
from matplotlib import cbook

from rotorwash.base.folders import SHIPPED
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest

CREDIT = (
    "Elevation of the Cumberland Mountains near Jacksboro, Tennessee, at 3 arc-seconds, from the sample "
    "file jacksboro_fault_dem.npz that is distributed with Matplotlib."
)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with cbook.get_sample_data("jacksboro_fault_dem.npz") as sample:
        # The sample's first row is its north edge; a theatre's is the south one.
        heights_m = sample["elevation"][::-1].astype(np.float32)
        centre = Projection(
            round(float(sample["ymin"] + sample["ymax"]) / 2, 7),
            round(float(sample["xmin"] + sample["xmax"]) / 2, 7),
        )
        east_m, north_m = centre.metres_per_degree
        manifest = Manifest(
            title="Cumberland Mountains, Tennessee",
            credit=CREDIT,
            latitude=centre.latitude,
            longitude=centre.longitude,
            cell_x_m=round(east_m * float(sample["dx"]), 4),
            cell_y_m=round(north_m * float(sample["dy"]), 4),
        )
    save_theatre(SHIPPED / "theatres" / "cumberland", manifest, heights_m)


if __name__ == "__main__":
    main()
