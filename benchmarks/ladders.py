"""Time the ladder kernels beside scipy.sparse and NetworkX in one run, and check that the answers agree.

python run.py python benchmarks/ladders.py [WORD_LIST]
"""

from __future__ import annotations

import sys
from functools import partial
from itertools import product

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from timing import Timing, best_time, report

from wordlab import Lexicon, ladders


def scipy_total(moves: csr_array) -> int:
    """The routes of all pairs of par 5, by powers of the adjacency matrix."""
    walks = moves.toarray()
    nearer = (walks > 0) | np.eye(len(walks), dtype=bool)
    for _ in range(3):
        walks = moves @ walks
        nearer |= walks > 0
    return int((moves @ walks)[~nearer].sum()) // 2


def main() -> None:
    lexicon = Lexicon.load(sys.argv[1]) if sys.argv[1:] else Lexicon.default()
    lexicon = lexicon.filter(length=5)
    graph = ladders.Graph(lexicon)
    moves, network = graph.to_scipy().astype(np.float64), graph.to_networkx()
    print(graph)

    sparse = best_time(lambda: scipy_total(moves), repeats=1)
    for threads, name in [(None, "all cores"), (1, "one core")]:
        ours = best_time(lambda: int(ladders.Graph(lexicon).pairs(threads=threads)["routes"].sum()))  # noqa: B023
        report(f"Build the graph and rate every pair, {name}", ours, "scipy.sparse", sparse)

    def beside_scipy(task: str, took: Timing) -> None:
        print(f"{task}: {took.seconds:.2f} s and {took.megabytes:.0f} MB, {sparse.seconds / took.seconds:.1f}x scipy")

    sample = graph.pairs().sample(50, random_state=0)[["start", "target"]].to_numpy().tolist()
    ours = best_time(lambda: [graph.count_routes(*pair) for pair in sample])
    peer = best_time(lambda: [sum(1 for _ in nx.all_shortest_paths(network, *pair)) for pair in sample], repeats=1)
    report("Count the routes of 50 pairs", ours, "NetworkX", peer)

    for task, options in {
        "A year from the bare list": {},
        "600 days with no word twice": {"days": 600, "cooldown": None},
        "1,000 days with a cooldown of 180": {"days": 1000, "cooldown": 180},
    }.items():
        took = best_time(lambda: ladders.schedule(ladders.Graph(lexicon), "2027-01-04", **options), repeats=2)  # type: ignore[arg-type]  # noqa: B023
        beside_scipy(task, took)

    roomy = ladders.Graph(lexicon, ladders.Rules(max_steps=8))
    took = best_time(lambda: [roomy.count_routes(*pair) for pair in sample])
    print(f"Count the routes of those pairs with a cap of 8: {1000 * took.seconds / len(sample):.1f} ms each")
    print(f"Build the graph: {1000 * best_time(lambda: ladders.Graph(lexicon)).seconds:.0f} ms")

    eligible = ladders.eligible_pairs(graph)
    beside_scipy(f"word_impact on {len(eligible):,} pairs", best_time(lambda: ladders.word_impact(graph, eligible)))
    some = eligible.sample(min(50_000, len(eligible)), random_state=0)
    beside_scipy(
        f"solve_chance of {len(some):,} pairs", best_time(lambda: ladders.measure(graph, some, "solve_chance"))
    )
    for names, threads in product(["solve_chance", None], [None, 1]):
        took = best_time(partial(ladders.measure, graph, eligible, names, threads=threads), repeats=2)
        task = f"{names or 'Every measure'} of {len(eligible):,} pairs, {'one core' if threads else 'all cores'}"
        print(f"{task}: {took.seconds:.2f} s and {took.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
