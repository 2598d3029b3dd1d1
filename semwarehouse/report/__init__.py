"""The HTML report: one page that holds its own data, charts and scripts."""
