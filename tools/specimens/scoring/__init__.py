"""What we read from a specimen, held against its truth."""
