"""What is loaded and never changes: the catalogue, missions and theatres."""
