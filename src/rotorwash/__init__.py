"""Rotorwash, a helicopter mission simulator."""
