"""What screens and cards say and plot of missions, results and pilots."""
