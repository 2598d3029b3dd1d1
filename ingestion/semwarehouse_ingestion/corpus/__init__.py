"""From sources to a corpus: token files, word ids, documents and slices."""
