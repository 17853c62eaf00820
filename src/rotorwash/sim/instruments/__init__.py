"""Reads an aircraft's state into a `Readout`. Displays, the mission and AI pilots all go by the same one."""
