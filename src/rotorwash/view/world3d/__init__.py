"""The 3D view: hands the scene to Panda3D and our own shaders."""
