"""How each part of a recording is stored in a file or a save, and checked as it is read."""
