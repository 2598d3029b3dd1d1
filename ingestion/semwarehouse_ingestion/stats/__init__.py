"""Statistics that tell a change in a word's contexts from the noise of a sample of documents."""
