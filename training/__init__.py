"""Seeded scripts that train the shipped models."""
