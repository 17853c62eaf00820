"""Profiles and saved sorties on disk."""
