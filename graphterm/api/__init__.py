"""The Python interface: `extract` and its result."""
