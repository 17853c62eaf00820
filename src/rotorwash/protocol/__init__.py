"""What crosses the boundary of the simulation: commands in, frames and events out."""
