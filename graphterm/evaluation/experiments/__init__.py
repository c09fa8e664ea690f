"""Experiments: named runs on several corpora, scored against gold lists."""
