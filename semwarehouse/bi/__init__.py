"""The warehouse in BI tools: a Superset dashboard, and files for tools with no DuckDB driver."""
