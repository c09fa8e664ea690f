"""The named rankings, and the analysed corpus that they work from."""
