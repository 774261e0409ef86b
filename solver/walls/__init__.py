"""Wall mazes: floor plans and the ways through them."""
