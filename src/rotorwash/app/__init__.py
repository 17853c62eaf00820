"""The game in a window: its keys, its clock and its screens."""
