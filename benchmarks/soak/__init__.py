"""Plays generated sorties with random commands, damage and weather, and checks what must always hold."""
