"""Smoke, fire, dust, tracers and lamps."""
