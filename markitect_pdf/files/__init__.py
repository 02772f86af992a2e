"""Writing to disk, without harm to files that are not ours."""
