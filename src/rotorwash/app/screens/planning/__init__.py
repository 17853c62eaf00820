"""The screens that choose a mission and prepare for it."""
