"""Training the wall network, and fitting the weights that rank ends and judge routes."""
