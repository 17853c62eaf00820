"""Progress along the route, and the outcome."""
