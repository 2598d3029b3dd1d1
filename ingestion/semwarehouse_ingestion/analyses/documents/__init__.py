"""The documents, their columns, and the rows that were left out."""
