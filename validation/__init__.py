"""The flight model against published data. `python -m validation` writes docs/validation.md."""
