"""The best scores of many random racks, under several variants of the game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._checks import brief, counted
from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter, in_bulk
from wordlab.racks._player import Player, as_player, as_seen
from wordlab.racks._rules.bag import BagLike, as_bag
from wordlab.racks._rules.modifiers import Modifiers
from wordlab.racks._rules.request import Request, as_request
from wordlab.racks._rules.tiles import LOCKED, MAX_TILES, TYPES, Tile, as_tile
from wordlab.racks._search.encoding import encode_tiles
from wordlab.racks._search.index import Words, words_for
from wordlab.racks._search.search import search_many, spelled
from wordlab.words._lexicon import Lexicon, as_lexicon

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

MAX_SAMPLES = 1_000_000
RACKS_A_CALL, _SOLVES_A_TASK = 128, 512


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
    player: Player | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """So many random racks of `size` tiles, and their best plays. A rack with no play scores 0.

    Parameters
    ----------
    modifiers, **options
        As in `solve`.
    client : dask.distributed.Client, optional
        Do the work on its workers. The result is the same.
    player : Player or str, optional
        Who plays: a `Player`, or the name of a preset. The default misses nothing.

    Returns
    -------
    DataFrame
        rack; the word and score of its best play; and familiar_word and familiar_score, the best of familiar words.

    Examples
    --------
    >>> drawn = simulate(Lexicon.default(), 20, ["no-e"])
    >>> len(drawn), bool((drawn["familiar_score"] <= drawn["score"]).all())
    (20, True)
    """
    import pandas as pd

    samples = _checks.whole_number("samples", samples, 1, MAX_SAMPLES)
    dealer = Dealer(lexicon, bag=bag, size=size, seed=seed, threads=threads, player=player, **options)
    request, racks = dealer.request(modifiers), dealer.draw(samples)
    variants = [Variant(request), Variant(replace(request, familiar_only=True))]
    found = dealer.best_plays(racks, variants, client)
    names = np.array([str(tile) for tile in dealer.bag._counts], object)
    table: dict[str, Any] = {"rack": [" ".join(rack) for rack in names[racks].tolist()]}
    for prefix, variant, plays in zip(("", "familiar_"), variants, found.T, strict=True):
        words = dealer.words(variant.request)
        table[prefix + "word"] = [spelled(words, key) if size else "" for key, size in plays[["key", "size"]].tolist()]
        table[prefix + "score"] = plays["score"]
    return pd.DataFrame(table)


class Dealer:
    """What every simulation has, from the options of `simulate`: a bag to draw from, and the words that are seen."""

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        bag: BagLike = None,
        size: int = 16,
        seed: int | None = 0,
        threads: int | None = None,
        player: Player | str | None = None,
        **options: Any,
    ) -> None:
        self.bag, self.seed, self.threads = as_bag(bag), _checks.seed(seed), threads
        self.size = _checks.whole_number("size", size, 1, MAX_TILES)
        if len(self.bag) < self.size:
            tiles = counted(len(self.bag), "tile")
            raise WordlabError(f"The bag has {tiles}, too few for a rack of {size}. Add some, or lower `size=`.")
        self._lexicon, self._player, self._options = as_lexicon(lexicon), as_player(player), options
        self._seen: dict[int, Words] = {}

    def request(self, modifiers: Modifiers) -> Request:
        request = as_request(modifiers, self._options | {"bag": self.bag}, others=["size", "seed", "threads", "player"])
        if request.first_tile or request.must_play:
            raise WordlabError(
                "A random rack may lack the tile that `first_tile=` or `must_play=` names. Leave those out."
            )
        return request

    def words(self, request: Request) -> Words:
        words = words_for(self._lexicon, request, quiet=bool(self._seen))
        if id(words.spellings) not in self._seen:
            self._seen[id(words.spellings)] = as_seen(words, self._lexicon, request.alphabet, self._player)
        return self._seen[id(words.spellings)]

    def draw(self, samples: int, seed: int | None = None) -> np.ndarray:
        """[rack, position]: which of the bag's different tiles is there. The seed is by default the dealer's."""
        rng, total = np.random.default_rng(self.seed if seed is None else seed), len(self.bag)
        draws = [rng.choice(total, self.size, replace=False) for _ in range(samples)]
        return np.searchsorted(np.cumsum(list(self.bag._counts.values())), draws, "right")

    def best_plays(self, racks: np.ndarray, variants: Sequence[Variant], client: Client | None) -> np.ndarray:
        """The entry of the best play, by rack and variant."""
        tiles, jobs = list(self.bag._counts), []
        for request, change in variants:
            if len(parts := change.split()) > self.size:
                raise WordlabError(f"{brief(change)} changes more tiles than a rack has. Shorten it, or raise `size=`.")
            # Each part of a change is made to the next tile of the rack, which is in random order.
            rows = [[_changed(tile, part) for tile in tiles] for part in parts] + [tiles]
            jobs.append((self.words(request), np.stack([encode_tiles(row, request) for row in rows]), request))
        seeds = np.random.default_rng([self.seed, 1]).integers(2**62, size=len(racks))  # for what the player sees
        step = min(max(_SOLVES_A_TASK // len(variants), 16), RACKS_A_CALL)
        tasks = [(racks[at : at + step], seeds[at : at + step]) for at in range(0, len(racks), step)]
        found = in_bulk(partial(_solve_racks, jobs), tasks, "Solving random racks", self.threads, client)
        return np.concatenate(list(found))


def _changed(tile: Tile, part: str) -> Tile:
    part = ":" * (part.lower() in (*TYPES, LOCKED)) + part
    if not re.match(r":|\+\d", part):
        return as_tile(part, tile._alphabet)
    marks = as_tile("a" + part)
    return replace(
        tile, added=tile.added + marks.added, type=marks.type or tile.type, locked=marks.locked or tile.locked
    )


def _solve_racks(jobs: list[tuple[Words, np.ndarray, Request]], task: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    (racks, seeds), columns = task, []
    sizes, positions = np.full(len(racks), racks.shape[1]), np.arange(racks.shape[1])
    with Meter("Solving random racks", len(jobs), quiet=True) as meter:
        for words, table, request in jobs:
            tiles = table.ravel().take(np.minimum(positions, len(table) - 1) * table.shape[1] + racks)
            columns.append(search_many(words, tiles, sizes, seeds, request))
            meter.advance()
    return np.stack(columns, axis=1)
