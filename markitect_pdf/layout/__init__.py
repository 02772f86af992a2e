"""Geometry to blocks. It knows nothing of PDF. `pipeline.passes` shows the whole of it."""
