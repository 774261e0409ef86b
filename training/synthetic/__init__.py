"""Seeded mazes, pages and photo damage with exact truth, for tests, samples and training."""
