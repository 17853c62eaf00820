"""The physics of a helicopter, written once for the game, trim and batches."""
