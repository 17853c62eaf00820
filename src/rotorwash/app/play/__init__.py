"""A sortie in play: its clock, its views, and the commands that keys and sticks become."""
