"""Each word's mean context by slice, group and fold, on which the tests of meaning rest."""
