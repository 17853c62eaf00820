"""Shapes and text on a flat layer, which the HUD, the map and the menus are all drawn with."""
