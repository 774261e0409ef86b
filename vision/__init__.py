"""From pictures to mazes."""
