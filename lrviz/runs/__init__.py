"""From settings to a recorded run, and to what is said about it."""
