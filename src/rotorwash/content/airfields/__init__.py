"""Airfields: their file, the reader of `apt.dat`, and the layout that the traffic and the views share."""
