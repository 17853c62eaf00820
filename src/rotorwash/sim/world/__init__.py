"""The air that aircraft fly in."""
