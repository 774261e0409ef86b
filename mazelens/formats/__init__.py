"""The files that mazes are read from and written to, other than pictures."""
