from tests.frequencies.planted import texts, words

__all__ = ["texts", "words"]
