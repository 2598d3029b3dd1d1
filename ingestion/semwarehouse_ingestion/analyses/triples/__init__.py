"""The tracked triples' paths, and their vectors in each group."""
