"""Charts for notebooks, files and the report. Importing this package does not load Altair."""
