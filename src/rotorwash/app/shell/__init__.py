"""What all screens share: their stack, the dialogs, the settings, and work on other threads."""
