"""Elevation that says for itself where it lies: GeoTIFF, Esri ASCII and PNG."""
