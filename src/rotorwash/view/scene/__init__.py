"""What there is to see, as plain arrays and numbers: meshes, light and cameras. No Panda3D."""
