"""Word vectors for each slice: trained or imported, and aligned."""
