"""The one authority for people and cargo: doors, the hoist, the fast rope and the sling."""
