"""From a picture to the wall mazes in it."""

from .reader import read_wall_mazes

__all__ = ["read_wall_mazes"]
