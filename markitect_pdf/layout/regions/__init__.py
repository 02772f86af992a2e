"""Reading order: a page cut into regions, each of which is read from top to bottom."""
