"""The sound of a flight, made from its frames and events. Only `speaker.py` knows Panda3D."""
