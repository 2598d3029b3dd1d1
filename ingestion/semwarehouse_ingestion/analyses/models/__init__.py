"""How a model was made, and its slices."""
