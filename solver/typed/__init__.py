"""Mazes as people type them. `reader.parse_text` decides what a text is."""
