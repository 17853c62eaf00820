"""The flight instruments."""
