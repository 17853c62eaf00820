"""What an aircraft can do, with no mission: its trims, its margin in a hover, and its linear models."""
