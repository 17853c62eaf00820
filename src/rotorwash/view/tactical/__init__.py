"""The 2D view: a map from above, north up, that is enough to fly and land from."""
