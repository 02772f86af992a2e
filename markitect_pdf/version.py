"""The version changes whenever the output for some input can."""

__version__ = "0.5.0"
