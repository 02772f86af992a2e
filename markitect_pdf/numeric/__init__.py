"""A finished table's cells as numbers, and the check of its totals. It works on blocks, before they are written."""
