"""The screens of a sortie that is flown or watched, and the menus over it."""
