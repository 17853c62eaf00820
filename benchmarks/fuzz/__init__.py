"""Feeds damaged files to every reader. Each must load and work, or get one clear message."""
