"""The menus' look: pages of widgets, drawn in one style. They hold no game logic."""
