"""The player's devices, and what each of their keys, buttons and axes is bound to."""
