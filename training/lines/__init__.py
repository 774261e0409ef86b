"""Training the two small models that follow tangled lines."""
