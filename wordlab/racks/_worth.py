"""What modifiers and tiles are worth. Every variant plays the same racks, so that luck cancels in a difference."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any

import numpy as np

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._player import Player, as_player
from wordlab.racks._rules.alphabet import (
    WIDE,
)
from wordlab.racks._rules.bag import BagLike
from wordlab.racks._rules.modifiers import Modifier, Modifiers, as_modifiers, examples
from wordlab.racks._rules.request import Request, as_request
from wordlab.racks._rules.tiles import TYPES
from wordlab.racks._simulation import Variant, WordsSeen, best_plays, draw
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

CONFIDENCE = 0.95
_CHANGES = (*(f":{name}" for name in TYPES), ":golden :golden", ":locked", "+5", "*", "!", "+", "=")


def modifier_worth(
    lexicon: Lexicon,
    modifiers: Modifiers = None,
    samples: int = 500,
    *,
    held: Modifiers = (),
    target: int | None = None,
    bag: BagLike = None,
    size: int = 16,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    player: Player | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """What each modifier adds to the best score of a random rack, the strongest first.

    Parameters
    ----------
    modifiers : list, optional
        Those to compare. The default is all of the game's, each with a fair argument where it takes one.
    samples : int
        How many racks.
    held : list
        Modifiers that are in force throughout.
    target : int, optional
        A score to reach.
    bag, size, seed, threads, client, player, **options
        As in `simulate`.

    Returns
    -------
    DataFrame
        name; the mean score with it; its gain over the mean without, from low to high with 95% confidence; and the
        ratio of those means. With a target, also chance, chance_low and chance_high. ``attrs["baseline"]`` is the mean
        without.

    Raises
    ------
    WordlabError
        As `simulate` does.

    Examples
    --------
    >>> modifier_worth(Lexicon.default(), ["bonus:10", "times:2"], samples=20)[["name", "ratio"]].round(1)
           name  ratio
    0   times:2    2.0
    1  bonus:10    1.1
    """
    drawn, compared, target = draw(bag, samples, size, seed, least=2), _compared(modifiers), _target(target)
    request = as_request(held, options | {"bag": drawn.bag})
    variants = [Variant(request), *(_with(request, one) for one in compared)]
    scores = best_plays(WordsSeen(lexicon, as_player(player)), drawn, variants, threads, client)["score"]
    return _table({"name": [one.name for one in compared]}, scores[:, 0], scores[:, 1:], target)


def pair_worth(
    lexicon: Lexicon,
    modifiers: Modifiers = None,
    samples: int = 200,
    *,
    held: Modifiers = (),
    target: int | None = None,
    bag: BagLike = None,
    size: int = 16,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    player: Player | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """What each pair of modifiers adds to the best score, and each modifier held twice.

    Parameters
    ----------
    lexicon, modifiers, samples, held, target, bag, size, seed, threads, client, player, **options
        As in `modifier_worth`.

    Returns
    -------
    DataFrame
        As from `modifier_worth`, with first and second in place of name. synergy, from synergy_low to synergy_high,
        is the pair's gain less the gains of its two alone.

    Raises
    ------
    WordlabError
        As `simulate` does.

    Examples
    --------
    >>> pairs = pair_worth(Lexicon.default(), ["bonus:10", "times:2"], samples=20)
    >>> float(pairs.set_index(["first", "second"]).loc[("bonus:10", "times:2"), "synergy"])
    10.0
    """
    drawn, compared, target = draw(bag, samples, size, seed, least=2), _compared(modifiers), _target(target)
    request = as_request(held, options | {"bag": drawn.bag})
    pairs = list(combinations_with_replacement(range(len(compared)), 2))
    variants = [Variant(request), *(_with(request, one) for one in compared)]
    variants += [_with(request, compared[a], compared[b]) for a, b in pairs]
    scores = best_plays(WordsSeen(lexicon, as_player(player)), drawn, variants, threads, client)["score"]
    base, alone, both = np.split(scores, [1, 1 + len(compared)], axis=1)
    firsts, seconds = np.transpose(pairs)
    names = {"first": [compared[a].name for a in firsts], "second": [compared[b].name for b in seconds]}
    synergy = _mean_interval(both - alone[:, firsts] - alone[:, seconds] + base)
    return _table(
        names, base[:, 0], both, target, dict(zip(("synergy", "synergy_low", "synergy_high"), synergy, strict=True))
    )


def tile_worth(
    lexicon: Lexicon,
    tiles: str | Iterable[str] | None = None,
    samples: int = 500,
    *,
    held: Modifiers = (),
    target: int | None = None,
    bag: BagLike = None,
    size: int = 16,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    player: Player | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """What a change to a random tile of the rack adds to the best score.

    Parameters
    ----------
    tiles : list of str, optional
        ":dot" or "+5" gives one tile that type or upgrade, and "*" or "S:golden" replaces one. ":golden :golden"
        changes two. The default is each type and each special tile.
    lexicon, samples, held, target, bag, size, seed, threads, client, player, **options
        As in `modifier_worth`.

    Returns
    -------
    DataFrame
        As from `modifier_worth`.

    Raises
    ------
    WordlabError
        As `simulate` does.

    Examples
    --------
    >>> tile_worth(Lexicon.default(), [":glass", "*"], samples=20)["name"].tolist()
    ['*', ':glass']
    """
    drawn, target = draw(bag, samples, size, seed, least=2), _target(target)
    request = as_request(held, options | {"bag": drawn.bag})
    usual = [*_CHANGES, *(face.upper() for face in WIDE if face in request.alphabet.faces)]
    changes = _checks.several("tiles", usual if tiles is None else tiles)
    if not changes or not all(isinstance(change, str) and change.strip() for change in changes):
        raise WordlabError(f"`tiles` must be a list of changes, such as [':dot', '+5', '*'], not {brief(tiles)}.")
    variants = [Variant(request, change) for change in ["", *changes]]
    scores = best_plays(WordsSeen(lexicon, as_player(player)), drawn, variants, threads, client)["score"]
    return _table({"name": changes}, scores[:, 0], scores[:, 1:], target)


def chance(scores: Iterable[int], target: int | Iterable[int]) -> pd.DataFrame:
    """The share of scores that reach each target.

    Returns
    -------
    DataFrame
        target; chance; and low and high, its 95% Wilson interval.

    Raises
    ------
    WordlabError
        If there are no scores, or one is no number.

    Examples
    --------
    >>> chance([50, 80, 120, 200], 100).round(2)
       target  chance   low  high
    0     100     0.5  0.15  0.85
    """
    import pandas as pd

    values = np.array([_checks.real_number("A score", value) for value in _checks.several("scores", scores)])
    targets = np.array(
        [_checks.whole_number("target", one, 0, 2**62) for one in _checks.several("target", target)], np.int64
    )
    if not len(values):
        raise WordlabError("There are no scores. Give some, such as racks.simulate(lexicon)['score'].")
    shares = _share_interval(values[:, None] >= targets)
    return pd.DataFrame({"target": targets, **dict(zip(("chance", "low", "high"), shares, strict=True))})


def _target(target: object) -> int | None:
    return None if target is None else _checks.whole_number("target", target, 0, 2**62)


def _compared(modifiers: Modifiers) -> tuple[Modifier, ...]:
    if compared := as_modifiers(examples() if modifiers is None else modifiers, most=1000):
        return compared
    raise WordlabError("There are no modifiers to compare. Name some, or leave `modifiers=` out for them all.")


def _with(request: Request, *more: Modifier) -> Variant:
    return Variant(replace(request, modifiers=request.modifiers + more))


def _mean_interval(values: np.ndarray) -> Sequence[np.ndarray]:
    from scipy.special import stdtrit

    mean = values.mean(axis=0)
    margin = stdtrit(len(values) - 1, (1 + CONFIDENCE) / 2) * values.std(axis=0, ddof=1) / len(values) ** 0.5
    return mean, mean - margin, mean + margin


def _share_interval(reached: np.ndarray) -> Sequence[np.ndarray]:
    from scipy.stats import binomtest

    found = [binomtest(int(hits), len(reached)).proportion_ci(CONFIDENCE, "wilson") for hits in reached.sum(axis=0)]
    return reached.mean(axis=0), *np.reshape(found, (-1, 2)).T


def _table(
    names: dict[str, list[str]],
    base: np.ndarray,
    scores: np.ndarray,
    target: int | None,
    more: dict[str, np.ndarray] | None = None,
) -> pd.DataFrame:
    import pandas as pd

    table = pd.DataFrame({**names, "mean": scores.mean(axis=0)})
    table["gain"], table["low"], table["high"] = _mean_interval(scores - base[:, None])
    table = table.assign(ratio=table["mean"] / (base.mean() or np.nan), **more or {})
    if target is not None:
        table["chance"], table["chance_low"], table["chance_high"] = _share_interval(scores >= target)
    table.attrs["baseline"] = float(base.mean())
    return table.sort_values("gain", ascending=False, kind="stable", ignore_index=True)
