"""Missions that are built in code, or changed by the player. Each is written out as text and read again."""
