"""The meshes of everything that is built."""
