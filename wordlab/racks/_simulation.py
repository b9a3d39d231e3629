"""The best scores of many random racks, under several variants of the game."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._runtime.work import in_bulk
from wordlab.racks._rules.bag import Bag
from wordlab.racks._rules.modifiers import Modifiers
from wordlab.racks._rules.request import Request, as_lexicon, as_request
from wordlab.racks._rules.tiles import LOCKED, TYPES, Rack, Tile, as_tile
from wordlab.racks._search.index import Index, index_for, index_key
from wordlab.racks._search.search import Search
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

MAX_SAMPLES = 1_000_000
_SOLVES_A_TASK = 200
BagLike = Bag | Mapping[str | Tile, int] | str | None


class Variant(NamedTuple):
    request: Request
    change: str = ""  # to the tiles, as `tile_worth` reads it


def simulate(
    lexicon: Lexicon,
    samples: int = 1000,
    modifiers: Modifiers = (),
    *,
    bag: BagLike = None,
    size: int = 16,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Random racks and their best plays.

    A rack with no play scores 0. These are the scores of a player who misses nothing.

    Parameters
    ----------
    lexicon : Lexicon
    samples : int
        How many racks.
    modifiers, **options
        As in `solve`.
    bag : Bag, optional
    size : int
        The tiles in a rack.
    seed : int or None
    threads : int, optional
    client : dask.distributed.Client, optional
        Do the work on its workers. The result is the same.

    Returns
    -------
    DataFrame
        rack; the word and score of its best play; and familiar_word and familiar_score, the best of familiar words.

    Raises
    ------
    WordlabError
        If an argument cannot be read, or the bag is too small for a rack.

    Examples
    --------
    >>> drawn = simulate(Lexicon.default(), 20, ["no-e"])
    >>> len(drawn), bool((drawn["familiar_score"] <= drawn["score"]).all())
    (20, True)
    """
    import pandas as pd

    request, drawn = as_request(modifiers, options), draw(bag, samples, size, seed, least=1)
    variants = [Variant(request), Variant(replace(request, familiar_only=True))]
    scores, words = best_plays(lexicon, drawn, variants, threads, client)
    table = {"rack": [str(rack) for rack in drawn], "word": words[:, 0], "score": scores[:, 0]}
    return pd.DataFrame(table | {"familiar_word": words[:, 1], "familiar_score": scores[:, 1]})


def draw(bag: BagLike, samples: int, size: int, seed: int | None, least: int) -> list[Rack]:
    samples = _checks.whole_number("samples", samples, least, MAX_SAMPLES)
    return (bag if isinstance(bag, Bag) else Bag(bag))._draw_many(samples, size, seed)


def changed(rack: Rack, change: str) -> Rack:
    """The rack with each part of the change made to another tile. A drawn rack is in random order."""
    parts = change.split()
    if len(parts) > len(rack):
        raise WordlabError(f"{brief(change)} changes more tiles than a rack has. Shorten it, or raise `size=`.")
    return Rack([*map(_changed_tile, rack, parts), *rack[len(parts) :]]) if parts else rack


def _changed_tile(tile: Tile, part: str) -> Tile:
    part = ":" * (part.lower() in (*TYPES, LOCKED)) + part
    if not re.match(r":|\+\d", part):
        return as_tile(part)
    marks = as_tile("a" + part)
    return Tile(tile.face, tile.added + marks.added, marks.type or tile.type, marks.locked or tile.locked)


def best_plays(
    lexicon: Lexicon,
    drawn: Sequence[Rack],
    variants: Sequence[Variant],
    threads: int | None,
    client: Client | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Scores and words, by rack and variant."""
    lexicon = as_lexicon(lexicon)
    indexes: dict[tuple[bool, ...], Index] = {}
    for request, change in variants:
        if request.first_tile or request.must_play:
            raise WordlabError(
                "A random rack may lack the tile that `first_tile=` or `must_play=` names. Leave those out."
            )
        changed(drawn[0], change)
        indexes[index_key(request)] = index_for(lexicon, request, quiet=bool(indexes))
    step = max(1, _SOLVES_A_TASK // len(variants))
    tasks = [drawn[at : at + step] for at in range(0, len(drawn), step)]
    parts = list(in_bulk(partial(_solve_racks, indexes, variants), tasks, "Solving random racks", threads, client))
    return np.concatenate([scores for scores, _ in parts]), np.concatenate([words for _, words in parts])


def _solve_racks(
    indexes: dict[tuple[bool, ...], Index], variants: Sequence[Variant], drawn: Sequence[Rack]
) -> tuple[np.ndarray, np.ndarray]:
    shape = len(drawn), len(variants)
    scores, words = np.zeros(shape, np.int64), np.full(shape, "", object)
    for row, rack in enumerate(drawn):
        searches: dict[object, Search] = {}
        for column, (request, change) in enumerate(variants):
            key = index_key(request), request.rules, change
            if key not in searches:
                searches[key] = Search(indexes[key[0]], changed(rack, change), request)
            for found in searches[key].run(request, 1):
                scores[row, column], words[row, column] = found.score, found.word
    return scores, words
