"""Runs to phrases and lines: spaces, scripts, directions, links and hyphens."""
