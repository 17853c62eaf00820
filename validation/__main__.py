"""Write docs/validation.md and its pictures."""

import argparse

from validation import page, pictures


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    images = page.PAGE.parent / "images"
    pictures.draw_comparisons(images / "validation.png", list(page.comparisons().values()))
    pictures.draw_steps(images / "steps.png")
    page.PAGE.write_text(page.text(), encoding="utf-8", newline="\n")
    print(f"Wrote {page.PAGE} and its pictures")


if __name__ == "__main__":
    main()
