"""Relief pictures of a theatre, for the 2D view, the debrief and previews."""
