"""The land, and what grows and is laid on it."""
