"""Changes a warehouse folder: runs the pipeline, then publishes its results."""
