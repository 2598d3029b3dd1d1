"""Examples of each word's use."""
