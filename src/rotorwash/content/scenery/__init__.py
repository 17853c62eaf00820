"""All that stands on the ground, placed once so that the simulation and the views share it."""
