"""The simulation: the one authority on what happens."""
