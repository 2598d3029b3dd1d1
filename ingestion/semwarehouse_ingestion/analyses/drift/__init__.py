"""Which words changed most, and which differ most between groups."""
