"""What each feature tells a reader, alike in the terminal, the report and the explorer.

A feature's folder has `panel.py`, with its sentences, and may have `charts.py` and `layout.js`.
"""
