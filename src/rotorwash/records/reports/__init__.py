"""What is worked out from a recording, for people and for other programs."""
