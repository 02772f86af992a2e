"""From a source and options to a result: `read`, `stream` and `inspect`."""
