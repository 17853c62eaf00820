"""Aeroplanes at an airfield: their routes, their movement, and the clearances that keep them apart."""
