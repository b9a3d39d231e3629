"""Which word would hurt most to ban?"""

from __future__ import annotations

from functools import partial

import numpy as np
import pandas as pd

from wordlab._errors import GaveUpError
from wordlab._runtime.work import Meter, in_threads
from wordlab.ladders._difficulty.measures import Pairs, by_targets, pairs_in_play
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network import reliance
from wordlab.ladders._network.compact import Links
from wordlab.ladders._network.index import WordIndex

_MOST_TO_WALK = 100_000_000  # routes of one pair, which is some seconds of work


def word_impact(graph: Graph, pairs: Pairs, *, threads: int | None = None) -> pd.DataFrame:
    """What banning each word would do to some pairs, exactly, with the word that breaks the most first.

    `ends` counts the pairs that the word starts or ends, which are lost with it. Of the other pairs, `broken` would
    have no route left, and `longer` would have a higher par. `share` is the share of a pair's routes that pass through
    the word, as a mean over all of the pairs.

    Pairs that cannot be solved even now are left out. A pair whose par is two or more below the cap takes far longer
    than the others, since its routes are walked one by one.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> graph = ladders.Graph(Lexicon(["cat", "cot", "cog", "dot", "dog"]), ladders.Rules(length=3, max_steps=3))
    >>> word_impact(graph, [("cat", "dog")]).head(3)
      word  broken  longer  share  ends
    0  cot       1       0    1.0     0
    1  cog       0       0    0.5     0
    2  dot       0       0    0.5     0
    """
    index = index_of(graph)
    # Routes run both ways, and the work is by target, so the side with fewer words serves as the targets.
    targets, starts = sorted(pairs_in_play(index, pairs), key=lambda side: np.count_nonzero(np.bincount(side)))
    tasks = [(starts[rows], targets[rows]) for rows in by_targets(targets)]
    parts = in_threads(partial(_impact, index, index.word_links), tasks, "Weighing words", threads)
    broken, longer, shares, ends = sum(parts, np.zeros((4, len(index))))
    share = np.round(shares / max(1, ends.sum() / 2), 14)  # so that six sixths are 1
    table = pd.DataFrame({"word": index.words, "broken": broken, "longer": longer, "share": share, "ends": ends})
    table = table.astype(dict.fromkeys(["broken", "longer", "ends"], np.int64))
    return table.sort_values(["broken", "longer", "share"], ascending=False, kind="stable", ignore_index=True)


def _impact(index: WordIndex, links: Links, task: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    broken, longer, shares, ends = found = np.zeros((4, len(index)))
    cap = index.rules.max_steps and min(index.rules.max_steps, len(index))
    targets = np.unique(task[1])
    with Meter("Weighing words", quiet=True) as meter:
        for target, steps in zip(targets, index.steps_to(targets, cap).T.copy(), strict=True):
            starts = task[0][task[1] == target]
            starts = starts[(steps[starts] > 0) & (steps[starts] <= (cap or len(index)))]
            ends += np.bincount(starts, minlength=len(index))
            ends[target] += len(starts)
            layers = reliance.layers_of(links, steps)
            reliance.add_losses(links, layers, starts, cap or len(index), broken, longer)
            spare = cap - steps[starts].astype(np.int64) if cap else np.zeros_like(starts)
            if (is_tight := spare <= 1).any():
                reliance.add_shares(links, layers, starts[is_tight], spare[is_tight], shares)
            if not is_tight.all():
                _check_walkable(index, starts[~is_tight], target)
            for start in starts[~is_tight]:
                reliance.add_walked_shares(links, layers.steps, start, cap, shares)
                meter.advance()
            meter.advance()
    return found


def _check_walkable(index: WordIndex, starts: np.ndarray, target: int) -> None:
    routes = index.count_routes_to(starts, target)
    if routes.max() > _MOST_TO_WALK:
        raise GaveUpError(
            f"{index.words[starts[routes.argmax()]]!r} and {index.words[target]!r} have {routes.max():,} routes, and "
            f"far below the cap at most {_MOST_TO_WALK:,} can be shared out among their words. "
            "Lower `max_steps`, or keep to pairs whose par is within one step of it."
        )
