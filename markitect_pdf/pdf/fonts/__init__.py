"""Character codes to Unicode and widths."""
