"""The screens of the settings and the controls."""
