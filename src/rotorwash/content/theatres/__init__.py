"""Theatres: real elevation, and the ground that is made from it."""
