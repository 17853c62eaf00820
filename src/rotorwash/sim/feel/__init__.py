"""The cockpit gyro: two springs and a sway that make the pilot feel the airframe. It never affects flight."""
