"""The words beside a word: in each slice, over time and in each group."""
