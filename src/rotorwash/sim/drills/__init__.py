"""Short flying tasks for many aircraft at once, on the game's own physics."""
