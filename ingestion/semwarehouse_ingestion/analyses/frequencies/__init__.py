"""New, rising, falling and vanished words."""
