"""Timing that the benchmarks share."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    answer: object


def best_time(job: Callable[[], object], repeats: int = 5) -> Timing:
    """The shortest of some runs, after one to warm up."""
    answer, times = job(), []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return Timing(min(times), answer)


def report(task: str, ours: Timing, peer_name: str, peer: Timing) -> None:
    if ours.answer != peer.answer:
        raise SystemExit(f"{task}: wordlab and {peer_name} disagree.")
    print(f"{task}: {ours.seconds:.3f} s, {peer.seconds / ours.seconds:.1f} times as fast as {peer_name}")
