"""Passages that documents share: reprints, quotations and boilerplate."""
