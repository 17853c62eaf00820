"""Draws frames, in a window or with no display. Nothing here changes the simulation."""
