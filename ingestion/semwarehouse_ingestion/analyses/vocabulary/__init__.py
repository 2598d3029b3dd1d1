"""Which words are published, and how a typed word is found among them."""
