"""Sharing the work among threads, this machine's cores or a cluster, with the same results."""

from graphterm.parallel.threads import caught_warnings, one_blas_thread, side_by_side
from graphterm.parallel.workers import Workers, in_batches

__all__ = ["Workers", "caught_warnings", "in_batches", "one_blas_thread", "side_by_side"]
