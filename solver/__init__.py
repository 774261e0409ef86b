"""Mazes, their rules and their search. No pictures and no files."""
