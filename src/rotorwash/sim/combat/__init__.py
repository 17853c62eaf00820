"""Sensing, shooting and damage, for every side alike."""
