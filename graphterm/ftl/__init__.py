"""Fault-tolerant learning: two classifiers that verify each other's noisy seeds."""
