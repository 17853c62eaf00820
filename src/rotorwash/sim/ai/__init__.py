"""Pilots that decide. They set demands for the holds, and never a position or a velocity."""
