"""From raw text to prose and tokens."""
