from validation import page, pictures

images = page.PAGE.parent / "images"
pictures.draw_comparisons(images / "validation.png", list(page.comparisons().values()))
pictures.draw_steps(images / "steps.png")
page.PAGE.write_text(page.text(), encoding="utf-8", newline="\n")
print(f"Wrote {page.PAGE} and its pictures")
