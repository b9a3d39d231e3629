"""Measure the streaming of pairs, pars below the cap, and at what size a Dask cluster pays. Prints Markdown tables.

python run.py python benchmarks/scale.py [WORD_LIST] [--only stream|pars|cluster]

It takes some ten minutes, and up to 3 GB of the temporary folder, which it frees again.
"""

from __future__ import annotations

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import wordlab
from wordlab import Lexicon, WordlabError, grids, ladders, racks
from wordlab._runtime.work import thread_count


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    answer = job()
    return time.perf_counter() - began, answer


def eights(path: str | None, cap: int | None) -> ladders.Graph:
    lexicon = Lexicon.load(path) if path else Lexicon.default()
    return ladders.Graph(lexicon, ladders.Rules(length=8, distinct_letters=False, max_steps=cap))


def stream(path: str | None, cap: int | None, threads: int | None) -> list[str]:
    """One row of the table. It runs in a process of its own, so that the peak memory is its own."""
    graph = eights(path, cap)
    with tempfile.TemporaryDirectory() as folder:
        seconds, pairs = timed(partial(graph.stream_pairs, folder, threads=threads))
        disk = sum(file.stat().st_size for file in Path(folder).iterdir())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [f"{len(graph):,}", f"{len(pairs):,}", f"{seconds:.0f} s", f"{disk / 1e6:,.0f} MB", f"{peak / 1e6:.0f} MB"]


def streaming(path: str | None) -> None:
    header("Eight letters, repeats allowed", "Words", "Pairs", "Time", "Disk", "Peak memory")
    for name, cap, threads in [("Par 5", 5, None), ("Every par", None, None), ("Every par, `threads=64`", None, 64)]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            row(name, *apart.submit(stream, path, cap, threads).result())
    graph = eights(path, None)
    graph.pairs(words=graph.words[:100])
    began = time.perf_counter()
    try:
        graph.pairs()
    except WordlabError as error:
        print(f"\npairs() of every par refuses in {time.perf_counter() - began:.2f} s: {error}")


def pars(_path: str | None) -> None:
    header("Par, under a cap of 5", "Pairs", "Time")
    graph = ladders.Graph(Lexicon.default())
    graph.pairs(range(1, 6), words=graph.words[:100])
    for par in range(5, 0, -1):
        seconds, table = timed(partial(graph.pairs, par))
        row(par, f"{len(table):,}", f"{seconds:.2f} s")


def quarter_routes(seed: int) -> int:
    calendar = ladders.schedule(ladders.Graph(Lexicon.default()), "2027-01-04", days=91, seed=seed)
    return int(calendar.to_frame()["routes"].sum())


def cluster(_path: str | None) -> None:
    from distributed import Client, LocalCluster

    words = Lexicon.default()
    common = list(words.filter(length=range(5, 9), familiar=True, blocked=False))

    def streamed(length: int, **where: Any) -> object:
        graph = ladders.Graph(words, ladders.Rules(length=length, distinct_letters=False))
        with tempfile.TemporaryDirectory() as folder:
            return graph.stream_pairs(folder, **where).histogram().to_dict()

    def book(size: int, **where: Any) -> object:
        lists = [common[at::997][:15] for at in range(size)]
        return [puzzle.grid for puzzle in grids.generate_book(lists, rows=15, difficulty="hard", **where)]

    def rated(length: int, **where: Any) -> object:
        return int(ladders.Graph(words, ladders.Rules(length=length)).pairs(**where)["routes"].sum())

    def boards(size: int, **where: Any) -> object:
        return int(grids.sample_boards(words, samples=size, **where)["points"].sum())

    def drawn(size: int, **where: Any) -> object:
        return racks.simulate(words, size, **where)["score"].tolist()

    def swept(size: int, **where: Any) -> object:
        return wordlab.sweep(quarter_routes, {"seed": range(size)}, **where)["value"].tolist()

    jobs: list[tuple[str, Callable[..., object], list[int]]] = [
        ("`pairs`, {} letters", rated, [5, 7]),
        ("`stream_pairs`, {} letters", streamed, [5, 7]),
        ("`sample_boards`, {:,} boards", boards, [10_000, 500_000]),
        ("`simulate`, {:,} racks", drawn, [100, 1000, 10_000]),
        ("`generate_book`, {} puzzles", book, [4, 100]),
        ("`sweep`, {} calendars", swept, [2, 16]),
    ]
    cores, began = thread_count(None), time.perf_counter()
    with (
        LocalCluster(n_workers=cores, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as workers,
        Client(workers) as client,
    ):
        started = time.perf_counter() - began
        warmed, _ = timed(lambda: [job(sizes[0], client=client) for _, job, sizes in jobs])
        print(
            f"\n{cores} workers start in {started:.1f} s, and their first small job of each kind takes {warmed:.0f} s."
        )
        header("Job", "One thread", f"{cores} threads", f"{cores} worker processes", "Most that any cluster gains")
        for name, job, sizes in jobs:
            job(sizes[0])
            for size in sizes:
                row(name.format(size), *compared(partial(job, size), client))


def compared(job: Callable[..., object], client: Any) -> list[str]:
    """The three times, and one thread's processor time over what stays with the caller and the scheduler."""
    times, busy, answers = [], [], []
    for where in ({"threads": 1}, {}, {"client": client}):
        began = time.process_time()
        seconds, answer = timed(partial(job, **where))
        busy.append(time.process_time() - began)
        times.append(f"{seconds:.2f} s")
        answers.append(answer)
    if not answers[0] == answers[1] == answers[2]:
        raise SystemExit(f"{job}: the answers differ.")
    return [*times, f"{busy[0] / busy[2]:.1f} times"]


def main() -> None:
    sections = {"stream": streaming, "pars": pars, "cluster": cluster}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list", nargs="?", help="for the streaming; the default is the bundled English")
    parser.add_argument("--only", choices=list(sections))
    given = parser.parse_args()
    for name, section in sections.items():
        if given.only in (None, name):
            section(given.word_list)


if __name__ == "__main__":
    main()
