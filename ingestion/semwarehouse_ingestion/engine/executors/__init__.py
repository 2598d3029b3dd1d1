"""Where tasks run. A task knows nothing of its executor."""
