"""What the commands print and draw about flights, missions and records."""
