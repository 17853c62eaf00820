"""Tasks that carry. The pilot flies to where the job can be done, and gives the player's own commands."""
