"""Words that go together."""
