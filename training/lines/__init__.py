"""Training the small models that follow tangled lines."""
