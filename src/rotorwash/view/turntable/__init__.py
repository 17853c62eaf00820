"""A model that turns on a platform in a hangar."""
