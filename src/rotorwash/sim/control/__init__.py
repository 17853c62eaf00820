"""What moves the controls every tick: the keyboard law, the holds and the stability system."""
