"""Sharing the work among threads, this machine's cores or a cluster, with the same results."""

from graphterm.parallel.threads import side_by_side
from graphterm.parallel.workers import Workers, in_batches

__all__ = ["Workers", "in_batches", "side_by_side"]
