"""Timing that the benchmarks share."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    answer: object
    megabytes: float  # the peak of what Python, NumPy and the kernels allocate; a peer's own C or Rust is not seen


def best_time(job: Callable[[], object], repeats: int = 5) -> Timing:
    """The shortest of some runs, after one to warm up."""
    answer, times = job(), []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Timing(min(times), answer, peak / 1e6)


def report(task: str, ours: Timing, peer_name: str, peer: Timing) -> None:
    if ours.answer != peer.answer:
        raise SystemExit(f"{task}: wordlab and {peer_name} disagree.")
    ratio = f"{peer.seconds / ours.seconds:.1f} times as fast as {peer_name} ({peer.megabytes:.0f} MB)"
    print(f"{task}: {ours.seconds:.3g} s and {ours.megabytes:.0f} MB, {ratio}")
