"""Writes missions: a sortie of any kind on any theatre, from a seed. `sortie.generate` is the way in."""
