"""Terms and graphs to look at: the offline page, and what a notebook shows."""
