"""Rate every pair of words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab._errors import WordlabError
from wordlab._runtime.compiled import kernel
from wordlab._runtime.work import in_bulk, in_threads
from wordlab._tuning.bands import as_edges, count_bands, count_edges
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import LANES, Block, code_type
from wordlab.ladders._pairs.counter import PairCounter
from wordlab.ladders._pairs.forecast import estimate_pairs, warn_if_slow

if TYPE_CHECKING:
    from distributed import Client

MAX_PAIRS = 100_000_000
_LEEWAY = 1.2  # so that an estimate that fell a little short does not end in a late refusal


def find_pairs(
    index: WordIndex,
    chosen: np.ndarray,
    par: int | Iterable[int] | None,
    max_shared: int | None = None,
    threads: int | None = None,
) -> Block:
    """The pairs among the chosen words, which are in rising order, with each word as its number in the index."""
    block, numbers = all_pairs(PairCounter(index, chosen, par, max_shared), threads, None), chosen.astype(np.int32)
    return block._replace(starts=numbers.take(block.starts), targets=numbers.take(block.targets))


def all_pairs(counter: PairCounter, threads: int | None, client: Client | None) -> Block:
    words = len(counter.ends.node)
    if words * (words - 1) // 2 > MAX_PAIRS and (about := estimate_pairs(counter, MAX_PAIRS)) > MAX_PAIRS:
        raise _too_many(f"about {int(float(f'{about:.3g}')):,}")
    warn_if_slow(counter)

    nodes = np.unique(counter.ends.node)
    size = 4 if counter.searches else LANES  # small tasks keep the bar moving
    tasks = [nodes[at : at + size] for at in range(0, len(nodes), size)]
    blocks, found = [], 0
    with closing(in_bulk(counter.from_nodes, tasks, "Rating pairs", threads, client)) as results:
        for block in results:
            blocks += [block] if len(block.starts) else []
            found += len(block.starts)
            if found > _LEEWAY * MAX_PAIRS:
                raise _too_many(f"over {MAX_PAIRS:,}")
    return _in_word_order(blocks, words, threads)


def _too_many(amount: str) -> WordlabError:
    return WordlabError(
        f"There are {amount} such pairs, and a table in memory takes {MAX_PAIRS:,}. "
        "Narrow them with `familiar_only=True`, `words=`, `par=` or `max_shared_letters=`, "
        "or write them all to disk with graph.stream_pairs(folder) or the command wordlab pairs."
    )


def word_kind(words: Sequence[str]) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(words, dtype=str), ordered=True)


def pair_table(block: Block, kind: pd.CategoricalDtype) -> pd.DataFrame:
    start, target = (pd.Categorical.from_codes(codes, dtype=kind, validate=False) for codes in block[:2])
    return pd.DataFrame({"start": start, "target": target, "par": block.pars, "routes": block.routes}, copy=False)


def add_bands(pairs: pd.DataFrame, edges: Iterable[int] | None) -> pd.DataFrame:
    """Put a band column into the table, and its edges into ``attrs["edges"]``."""
    routes = pairs["routes"].to_numpy()
    limits = as_edges(edges) if edges is not None else count_edges(routes) if len(routes) else ()
    pairs["band"] = count_bands(routes, limits)
    pairs.attrs["edges"] = limits
    return pairs


def word_codes(pairs: object) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words that a table of pairs uses, sorted, and each row's start and target as positions among them."""
    if not isinstance(pairs, pd.DataFrame) or not {"start", "target"} <= set(pairs.columns):
        raise WordlabError("pairs must be a table with start and target columns, such as graph.pairs().")
    sides = [pairs[side].astype("category").cat for side in ("start", "target")]
    if any((side.codes < 0).any() or (len(pairs) and side.categories.inferred_type != "string") for side in sides):
        raise WordlabError("Some pairs lack a start or a target word. Drop those rows first.")
    named = [(side.categories.to_numpy(object), side.codes.to_numpy()) for side in sides]
    words = sorted({word for names, codes in named for word in names[np.flatnonzero(np.bincount(codes))]})
    places = {word: place for place, word in enumerate(words)}
    starts, targets = (np.array([places.get(word, -1) for word in names], np.int32)[codes] for names, codes in named)
    return words, starts, targets


def _in_word_order(blocks: list[Block], words: int, threads: int | None) -> Block:
    """Join the blocks, whose start words interleave. The list is emptied on the way, to save memory."""
    sizes = np.zeros(words, np.int64)
    for block in blocks:
        ends = np.append(np.flatnonzero(block.starts[1:] != block.starts[:-1]) + 1, len(block.starts))
        sizes[block.starts[ends - 1]] = np.diff(ends, prepend=0)
    is_huge, places = any(block.routes.dtype == object for block in blocks), np.cumsum(sizes) - sizes
    starts, targets, pars = np.empty((3, sizes.sum()), code_type(words))
    joined = Block(starts, targets, pars, np.empty(len(starts), object if is_huge else np.int64))
    if is_huge:
        blocks[:] = [block._replace(routes=block.routes.astype(object)) for block in blocks]
    copy = _copy_rows.py_func if is_huge else _copy_rows
    for _ in in_threads(lambda _: copy(blocks.pop(), places, joined), range(len(blocks)), "Sorting pairs", threads):
        pass
    return joined


@kernel
def _copy_rows(block: Block, places: np.ndarray, joined: Block) -> None:
    """Each start word's rows go to its place."""
    start, place = -1, 0
    for row in range(len(block.starts)):
        if block.starts[row] != start:
            start = int(block.starts[row])
            place = places[start]
        joined.starts[place], joined.targets[place] = start, block.targets[row]
        joined.pars[place], joined.routes[place] = block.pars[row], block.routes[row]
        place += 1
