"""Write docs/images/portraits.jpg: every portrait and ribbon."""

import argparse
from pathlib import Path

from PIL import Image

from rotorwash.career.honours import AWARDS, RIBBONS
from rotorwash.view.regalia.portraits import portrait
from rotorwash.view.regalia.ribbons import ribbon
from rotorwash.view.regalia.sitters import SITTERS, asset_of

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "portraits.jpg"
CELL, ABREAST, RIBBON_ROW = 128, 8, 40


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    decorations = AWARDS | RIBBONS
    top = CELL * -(-len(SITTERS) // ABREAST) + 8
    sheet = Image.new("RGB", (CELL * ABREAST, top + RIBBON_ROW * -(-len(decorations) // ABREAST)), "#0b1018")
    for number, each in enumerate(SITTERS):
        face = portrait(asset_of(each), CELL - 8)
        sheet.paste(face, (number % ABREAST * CELL + 4, number // ABREAST * CELL + 4), face)
    for number, (key, decoration) in enumerate(decorations.items()):
        silk = ribbon(decoration.stripes, key in AWARDS).reduce(2)
        sheet.paste(silk, (number % ABREAST * CELL + 13, top + number // ABREAST * RIBBON_ROW))
    sheet.save(PICTURE, quality=88)


if __name__ == "__main__":
    main()
