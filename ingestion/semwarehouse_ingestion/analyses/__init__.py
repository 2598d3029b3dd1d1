"""What is computed in bulk, a folder for each feature. registry.py lists them."""
