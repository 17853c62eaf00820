"""How each part of a frame is logged through a flight, and played back at any tick."""
