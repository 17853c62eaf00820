"""What a flight leaves behind: its recording, its tables and its debrief."""
