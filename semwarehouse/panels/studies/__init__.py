"""Studies of any words, list or column, each one table macro of sql/studies."""
