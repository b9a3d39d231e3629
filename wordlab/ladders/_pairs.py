"""Rate every pair of words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._work import in_threads
from wordlab.ladders._bands import as_edges, band_edges, band_of
from wordlab.ladders._counting import DEFAULT_BUDGET, EXACT_BELOW, count_routes, narrowest
from wordlab.ladders._network import twin_steps
from wordlab.ladders._sweep import LANES, Block, Ends, sweep
from wordlab.words._text import letters

if TYPE_CHECKING:
    from wordlab.ladders._graph import Graph

MAX_PAIRS = 100_000_000


def rate_pairs(
    graph: Graph, chosen: np.ndarray, par: int | Iterable[int] | None, max_shared: int | None, threads: int | None
) -> pd.DataFrame:
    """start, target, par and routes for the pairs among the chosen words, which are indices in rising order."""
    network, cap = graph._network, graph.rules.max_steps
    words = [graph.words[index] for index in chosen]
    twin_routes = np.ones_like(network.degree) if network.twins_touch else network.degree
    ends = Ends(network.node_of[chosen], twin_steps(network), twin_routes, _wanted_pars(graph, par))
    masks = None
    if max_shared is not None:
        max_shared, masks = _checks.whole_number("max_shared_letters", max_shared), letter_masks(words)

    def rate_block(sources: np.ndarray) -> Block:
        block = sweep(network, ends, sources)
        if masks is not None:
            keep = np.bitwise_count(masks[block.starts] & masks[block.targets]).sum(axis=1) <= max_shared
            block = Block(*(column[keep] for column in block))
        return block

    nodes = np.unique(ends.node)
    tasks = [nodes[at : at + LANES] for at in range(0, len(nodes), LANES)]
    blocks, found = [], 0
    for block in in_threads(rate_block, tasks, "Rating pairs", threads):
        blocks.append(block)
        found += len(block.starts)
        if found > MAX_PAIRS:
            raise WordlabError(
                f"There are over {MAX_PAIRS:,} such pairs, too many for one table. "
                "Narrow them with familiar_only=True, words=, par= or max_shared_letters=."
            )
    starts, targets, pars, routes = _in_word_order(blocks, len(words))

    # The sweep counts shortest routes, and in floats where they are many. Count the other cases one by one.
    inexact = ~(routes < EXACT_BELOW) if routes.dtype.kind == "f" else np.zeros(len(routes), bool)
    again = np.flatnonzero(inexact | (pars < (cap or 0)))
    routes[again] = 0
    routes = routes.astype(np.int64, copy=False)
    if len(again):
        exact = _recount(graph, ends.node[starts[again]], ends.node[targets[again]], threads)
        routes = routes.astype(exact.dtype, copy=False)
        routes[again] = exact

    kind = pd.CategoricalDtype(pd.Index(words, dtype=str), ordered=True)
    start, target = (pd.Categorical.from_codes(codes, dtype=kind, validate=False) for codes in (starts, targets))
    return pd.DataFrame({"start": start, "target": target, "par": pars, "routes": routes}, copy=False)


def add_bands(pairs: pd.DataFrame, edges: Iterable[int] | None) -> pd.DataFrame:
    """Put a band column into the table, and its edges into ``attrs["edges"]``."""
    routes = pairs["routes"].to_numpy()
    limits = as_edges(edges) if edges is not None else band_edges(routes) if len(routes) else ()
    pairs["band"] = band_of(routes, limits)
    pairs.attrs["edges"] = limits
    return pairs


def word_codes(pairs: object) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words that a table of pairs uses, sorted, and each row's start and target as positions among them."""
    if not isinstance(pairs, pd.DataFrame) or not {"start", "target"} <= set(pairs.columns):
        raise WordlabError("pairs must be a table with start and target columns, such as graph.pairs().")
    sides = [pairs[side].astype("category").cat for side in ("start", "target")]
    if any((side.codes < 0).any() or not all(isinstance(word, str) for word in side.categories) for side in sides):
        raise WordlabError("Some pairs lack a start or a target word. Drop those rows first.")
    used = (side.categories[np.bincount(side.codes, minlength=len(side.categories)) > 0] for side in sides)
    words = pd.Index(sorted(set().union(*used)))
    starts, targets = (words.get_indexer(side.categories).astype(np.int32)[side.codes] for side in sides)
    return list(words), starts, targets


def letter_masks(words: Sequence[str]) -> np.ndarray:
    """Each word's set of letters as a row of bits, however large the alphabet."""
    bit_of = {letter: bit for bit, letter in enumerate(sorted({c for word in words for c in letters(word)}))}
    size = 8 * (len(bit_of) // 64 + 1)
    masks = (sum(1 << bit_of[c] for c in set(letters(word))).to_bytes(size, "little") for word in words)
    return np.frombuffer(b"".join(masks), np.uint64).reshape(-1, size // 8)


def _wanted_pars(graph: Graph, par: int | Iterable[int] | None) -> np.ndarray:
    cap, longest = graph.rules.max_steps, len(graph._network.weight) + 1
    if par is None and cap is None:
        return np.arange(longest + 1) > 0
    pars = [_checks.whole_number("par", one, 1) for one in _checks.several("par", cap if par is None else par)]
    if not pars:
        raise WordlabError("par is empty. Give a number of steps, or several.")
    if cap is not None and max(pars) > cap:
        raise WordlabError(
            f"A pair of par {max(pars)} cannot be solved in max_steps={cap}. Raise max_steps in the Rules."
        )
    return np.isin(np.arange(min(max(pars), longest) + 1), pars)


def _in_word_order(blocks: list[Block], words: int) -> Block:
    """Join the blocks, whose start words interleave. The list is emptied on the way, to save memory."""
    sizes = np.zeros(words, np.int64)
    runs = []
    for block in blocks:
        bounds = np.searchsorted(block.starts, np.arange(words + 1, dtype=block.starts.dtype))
        sizes += np.diff(bounds)
        runs.append([(word, bounds[word], bounds[word + 1]) for word in np.flatnonzero(np.diff(bounds))])
    offsets = np.cumsum(sizes) - sizes
    code = np.int16 if words < 2**15 - 1 else np.int32
    number = np.float64 if any(block.routes.dtype.kind == "f" for block in blocks) else np.int64
    starts = np.repeat(np.arange(words, dtype=code), sizes)
    joined = Block(starts, np.empty_like(starts), np.empty(len(starts), code), np.empty(len(starts), number))
    while blocks:
        block = blocks.pop()
        for word, low, high in runs.pop():
            for column, part in zip(joined[1:], block[1:], strict=True):
                column[offsets[word] : offsets[word] + high - low] = part[low:high]
    return joined


def _recount(graph: Graph, firsts: np.ndarray, seconds: np.ndarray, threads: int | None) -> np.ndarray:
    """Exact counts for pairs of nodes, with one set of tables for all that share a target."""
    network, links, size = graph._network, graph._node_links, len(graph._network.weight)
    keys = np.minimum(firsts, seconds).astype(np.int64) * size + np.maximum(firsts, seconds)
    keys, row_key = np.unique(keys, return_inverse=True)
    groups = np.split(keys, np.flatnonzero(np.diff(keys // size)) + 1)

    def count_group(group: np.ndarray) -> np.ndarray:
        return count_routes(network, links, group % size, group[0] // size, graph.rules.max_steps, DEFAULT_BUDGET)

    return narrowest(np.concatenate(list(in_threads(count_group, groups, "Counting routes", threads))))[row_key]
