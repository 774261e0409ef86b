"""Tangled lines: strands that cross, and which tip leads to which."""
