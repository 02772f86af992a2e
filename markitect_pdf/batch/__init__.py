"""Many sources in one call, in this process or on workers."""
