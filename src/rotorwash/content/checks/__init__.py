"""What `check` finds beyond loading: faults that would spoil a mission."""
