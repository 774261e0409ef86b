"""From a picture to the wall mazes in it."""
