"""Token ids in, word vectors out. Each trainer's library is imported only when it is used."""
