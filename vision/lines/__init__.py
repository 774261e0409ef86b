"""Reading tangled lines."""
