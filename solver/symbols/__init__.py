"""Mazes whose cells hold letters, pictures, numbers or arrows."""
