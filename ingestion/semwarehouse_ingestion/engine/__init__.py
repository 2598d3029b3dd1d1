"""Runs tasks: names each by its inputs, skips those that are finished, and spreads the rest."""
