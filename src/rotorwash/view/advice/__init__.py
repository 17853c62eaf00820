"""Chooses the words for the pilot: cautions, prompts, hints and radio calls. It draws nothing."""
