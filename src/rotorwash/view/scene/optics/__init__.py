"""The cameras, and what each of them takes in."""
