"""The air and the scenery: wind, lines of sight, what rounds and vehicles meet, and damage."""
