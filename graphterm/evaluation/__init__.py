"""How good a ranking is: against a gold list, or by the verdicts of judges on a sample."""
