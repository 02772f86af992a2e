"""The version changes whenever the output for some input can."""

__version__ = "0.4.0"
