"""Fitting the weights of the default method on corpora whose terms are known."""
