"""The screens of pilots, their training and their campaigns."""
