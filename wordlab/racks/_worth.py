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
from wordlab.racks._rules.alphabet import WIDE
from wordlab.racks._rules.modifiers import Modifier, Modifiers, as_modifiers, examples
from wordlab.racks._rules.tiles import TYPES
from wordlab.racks._simulation import MAX_SAMPLES, Dealer, Variant
from wordlab.words import Lexicon

if TYPE_CHECKING:
    import pandas as pd

CONFIDENCE = 0.95
_CHANGES = (*(f":{name}" for name in TYPES), ":golden :golden", ":locked", "+5", "*", "!", "+", "=")


def modifier_worth(
    lexicon: Lexicon,
    modifiers: Modifiers = None,
    samples: int = 500,
    *,
    held: Modifiers = (),
    target: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """What each modifier adds to the best score of a random rack, the strongest first.

    Parameters
    ----------
    modifiers : list, optional
        Those to compare. The default is all of the game's, each with a fair argument where it takes one.
    held : list
        Modifiers that are in force throughout.
    target : int, optional
        A score to reach.
    samples, **options
        As in `simulate`, such as `bag`, `player` and `seed`.

    Returns
    -------
    DataFrame
        name; the mean score with it; its gain over the mean without, from low to high with 95% confidence; and the
        ratio of those means. With a target, also chance, chance_low and chance_high. ``attrs["baseline"]`` is the mean
        without.

    Examples
    --------
    >>> modifier_worth(Lexicon.default(), ["bonus:10", "times:2"], samples=20)[["name", "ratio"]].round(1)
           name  ratio
    0   times:2    2.0
    1  bonus:10    1.1
    """
    trial, compared = _Trial(lexicon, samples, held=held, target=target, **options), _compared(modifiers)
    base, scores = trial.scores([trial.adding(one) for one in compared])
    return trial.table({"name": [one.name for one in compared]}, base, scores)


def pair_worth(lexicon: Lexicon, modifiers: Modifiers = None, samples: int = 200, **options: Any) -> pd.DataFrame:
    """`modifier_worth`, with the same options, for each pair of modifiers and each one held twice.

    The table has first and second in place of name. synergy, from synergy_low to synergy_high, is the pair's gain less
    the gains of its two alone.

    Examples
    --------
    >>> pairs = pair_worth(Lexicon.default(), ["bonus:10", "times:2"], samples=20)
    >>> float(pairs.set_index(["first", "second"]).loc[("bonus:10", "times:2"), "synergy"])
    10.0
    """
    trial, compared = _Trial(lexicon, samples, **options), _compared(modifiers)
    pairs = list(combinations_with_replacement(range(len(compared)), 2))
    variants = [trial.adding(one) for one in compared] + [trial.adding(compared[a], compared[b]) for a, b in pairs]
    base, scores = trial.scores(variants)
    alone, both = np.split(scores, [len(compared)], axis=1)
    firsts, seconds = np.transpose(pairs)
    names = {"first": [compared[a].name for a in firsts], "second": [compared[b].name for b in seconds]}
    synergy, low, high = _mean_interval(both - alone[:, firsts] - alone[:, seconds] + base)
    return trial.table(names, base, both, synergy=synergy, synergy_low=low, synergy_high=high)


def tile_worth(
    lexicon: Lexicon, tiles: str | Iterable[str] | None = None, samples: int = 500, **options: Any
) -> pd.DataFrame:
    """`modifier_worth`, with the same options, for changes to a random tile of the rack.

    Parameters
    ----------
    tiles : list of str, optional
        ":dot" or "+5" gives one tile that type or upgrade, and "*" or "S:golden" replaces one. ":golden :golden"
        changes two. The default is each type and each special tile.

    Examples
    --------
    >>> tile_worth(Lexicon.default(), [":glass", "*"], samples=20)["name"].tolist()
    ['*', ':glass']
    """
    trial = _Trial(lexicon, samples, **options)
    usual = [*_CHANGES, *(face.upper() for face in WIDE if face in trial.request.alphabet.faces)]
    changes = _checks.several("tiles", usual if tiles is None else tiles)
    if not changes or not all(isinstance(change, str) and change.strip() for change in changes):
        raise WordlabError(f"`tiles` must be a list of changes, such as [':dot', '+5', '*'], not {brief(tiles)}.")
    return trial.table({"name": changes}, *trial.scores([Variant(trial.request, change) for change in changes]))


def chance(scores: Iterable[int], target: int | Iterable[int]) -> pd.DataFrame:
    """The share of scores that reach each target, from low to high by its 95% Wilson interval.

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


class _Trial:
    """Variants of the game, each tried on the same racks."""

    def __init__(
        self, lexicon: Lexicon, samples: int, held: Modifiers = (), target: int | None = None, **options: Any
    ) -> None:
        self._samples = _checks.whole_number("samples", samples, 2, MAX_SAMPLES)
        self._target = None if target is None else _checks.whole_number("target", target, 0, 2**62)
        self._client = options.pop("client", None)
        self._dealer = Dealer(lexicon, **options)
        self.request = self._dealer.request(held)

    def adding(self, *more: Modifier) -> Variant:
        return Variant(replace(self.request, modifiers=self.request.modifiers + more))

    def scores(self, variants: list[Variant]) -> list[np.ndarray]:
        """[rack, variant]: first for the game as it is, and then for the variants."""
        racks = self._dealer.draw(self._samples)
        return np.split(self._dealer.best_plays(racks, [self.adding(), *variants], self._client)["score"], [1], axis=1)

    def table(self, names: dict[str, list[str]], base: np.ndarray, scores: np.ndarray, **more: Any) -> pd.DataFrame:
        import pandas as pd

        table = pd.DataFrame({**names, "mean": scores.mean(axis=0)})
        table["gain"], table["low"], table["high"] = _mean_interval(scores - base)
        table = table.assign(ratio=table["mean"] / (base.mean() or np.nan), **more)
        if self._target is not None:
            table["chance"], table["chance_low"], table["chance_high"] = _share_interval(scores >= self._target)
        table.attrs["baseline"] = float(base.mean())
        return table.sort_values("gain", ascending=False, kind="stable", ignore_index=True)


def _compared(modifiers: Modifiers) -> tuple[Modifier, ...]:
    if compared := as_modifiers(examples() if modifiers is None else modifiers, most=1000):
        return compared
    raise WordlabError("There are no modifiers to compare. Name some, or leave `modifiers=` out for them all.")


def _mean_interval(values: np.ndarray) -> Sequence[np.ndarray]:
    from scipy.special import stdtrit

    mean = values.mean(axis=0)
    margin = stdtrit(len(values) - 1, (1 + CONFIDENCE) / 2) * values.std(axis=0, ddof=1) / len(values) ** 0.5
    return mean, mean - margin, mean + margin


def _share_interval(reached: np.ndarray) -> Sequence[np.ndarray]:
    from scipy.stats import binomtest

    found = [binomtest(int(hits), len(reached)).proportion_ci(CONFIDENCE, "wilson") for hits in reached.sum(axis=0)]
    return reached.mean(axis=0), *np.reshape(found, (-1, 2)).T
