"""Plans the tasks of a build, and skips those that are finished."""
