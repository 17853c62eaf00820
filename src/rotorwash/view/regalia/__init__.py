"""Portraits, ribbons and badges of rank, painted as pictures. None of it needs a display."""
