"""One module a table format. Each turns a file into a Table."""
