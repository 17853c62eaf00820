"""TECHREF, the one catalogue of figures."""
