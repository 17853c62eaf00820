"""Mission files."""
