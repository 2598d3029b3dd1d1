"""A sample of every word's uses, from which the studies' macros answer with no rebuild."""
