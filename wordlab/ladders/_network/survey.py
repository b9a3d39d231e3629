"""The shape of a whole graph: its components and the spread of its distances."""

from __future__ import annotations

import numpy as np

from wordlab._runtime.work import in_threads
from wordlab.ladders._network.compact import Network, node_steps, twin_steps


def pairs_by_par(network: Network) -> np.ndarray:
    """The number of unordered pairs of words at each par, from 0 to the diameter."""
    weight, twins = network.weight, twin_steps(network)

    def tally(nodes: np.ndarray) -> np.ndarray:
        found = np.zeros(len(weight) + 2, np.int64)
        for node in nodes:
            # Shifted by one, so that the unreached fall in slot 0 and the node itself in slot 1.
            words = np.bincount(node_steps(network, node) + 1, weight)[2:].astype(np.int64)
            found[1 : len(words) + 1] += weight[node] * words
        return found

    linked = np.flatnonzero(network.degree > 0)
    tasks = [linked[at : at + 100] for at in range(0, len(linked), 100)]
    ordered = sum(in_threads(tally, tasks, "Measuring distances"), np.zeros(len(weight) + 2, np.int64))
    np.add.at(ordered, twins[twins > 0], (weight * (weight - 1))[twins > 0])
    return ordered[: np.flatnonzero(ordered).max(initial=0) + 1] // 2


def component_ranks(labels: np.ndarray) -> np.ndarray:
    """Renumber components from 0 for the largest; equals go by their first word."""
    _, first, sizes = np.unique(labels, return_index=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[labels]


def figures(degrees: np.ndarray, sizes: np.ndarray, pairs: np.ndarray) -> dict[str, float]:
    """From the words' degrees, the components' sizes and `pairs_by_par`."""
    return {
        "words": len(degrees),
        "edges": int(degrees.sum()) // 2,
        "components": len(sizes),
        "largest_component": int(sizes[0]),
        "isolated": int((degrees == 0).sum()),
        "diameter": len(pairs) - 1,
        "max_degree": int(degrees.max()),
        "mean_degree": round(float(degrees.mean()), 2),
        "mean_par": round(float(pairs @ np.arange(len(pairs)) / pairs.sum()), 2) if pairs.any() else np.nan,
    }
