"""Geometry to blocks. It knows nothing of PDF."""
