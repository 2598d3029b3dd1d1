"""Each word's nearest neighbours in each slice."""
