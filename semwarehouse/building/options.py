"""The options of a build, checked and turned into a model's settings."""
