"""A word's senses: clusters of its uses, and their shares over time."""
