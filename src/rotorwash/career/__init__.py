"""Pilots, their wingmen, their campaigns, and the saves that keep them."""
