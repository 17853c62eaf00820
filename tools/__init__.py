"""The scripts that made the shipped theatres and the pictures. Run one with `python -m tools.NAME`."""
