"""The game in a window. Input goes from `dispatch` to the top screen, and in flight on to `play`."""
