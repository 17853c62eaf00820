"""Packs: missions, catalogue records, models and theatres that are shared as one folder or zip."""
