"""The lists of saves and replays."""
