"""Results as the files that other tools take, and as tables on a terminal."""
