"""The PairFolder: rated pairs that stay on disk."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import UnknownWordError, WordlabError
from wordlab._files.source import as_path
from wordlab._tuning.bands import BANDS, MAX_BANDS, count_bands
from wordlab.ladders._network.counting import fit_int64
from wordlab.ladders._network.sweep import Block, code_type
from wordlab.ladders._pairs import table
from wordlab.ladders._pairs.files import load_manifest, need_pyarrow, routes_of
from wordlab.ladders._pairs.summary import batches, quantiles_of
from wordlab.ladders._rules import Rules
from wordlab.words._text import as_word

if TYPE_CHECKING:
    import pyarrow as pa
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Numbers = int | Iterable[int] | None


class PairFolder:
    """The pairs that `Graph.stream_pairs` wrote. Opening a folder reads only its summary, and `len` counts its pairs.

    Raises
    ------
    WordlabError
        If it is no folder of pairs, or is unfinished.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> _ = ladders.Graph(Lexicon.default()).stream_pairs("fives", familiar_only=True)
    >>> pairs = PairFolder("fives")
    >>> int(pairs.counts()["pairs"].sum()) == len(pairs)
    True
    >>> pairs.read(word="ought", band=7).columns.tolist()
    ['start', 'target', 'par', 'routes', 'band']
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = as_path(path).absolute()
        self._spec, self._word_list, self._language, summary = load_manifest(self._path)
        if summary is None:
            raise WordlabError(f"The pairs in {self._path} are unfinished. Run the same stream_pairs call to resume.")
        self._summary = summary

    @property
    def path(self) -> Path:
        """The folder, which ``pandas.read_parquet`` reads too."""
        return self._path

    @property
    def rules(self) -> Rules:
        """The rules that the pairs were rated under."""
        return self._spec.rules

    @property
    def edges(self) -> tuple[int, ...]:
        """The band edges in use: the exact septiles, unless `Graph.stream_pairs` was given others."""
        return self._summary.edges

    def __len__(self) -> int:
        return sum(row[-1] for row in self._summary.counts)

    def __repr__(self) -> str:
        pairs = counted(len(self), "pair")
        return f"<PairFolder {self._path.name}: {pairs} of {self._word_list}. {self.rules.describe()}>"

    def counts(self) -> pd.DataFrame:
        """How many pairs each par and band has.

        Returns
        -------
        DataFrame
            par, band and pairs.
        """
        return pd.DataFrame(self._summary.counts, columns=["par", "band", "pairs"], dtype=np.int64)

    def histogram(self) -> pd.DataFrame:
        """The pairs in bins of routes, which are about even on a log scale and are cut at the band edges.

        Returns
        -------
        DataFrame
            low, high, band and pairs: how many have from low to high routes, both included.
        """
        columns = np.array(self._summary.histogram, object).reshape(-1, 4).T
        return pd.DataFrame(dict(zip(("low", "high", "band", "pairs"), map(fit_int64, columns), strict=True)))

    def plot(self, *, ax: Axes | None = None) -> Figure:
        """The histogram, coloured by band."""
        from wordlab._figures.histograms import draw_binned_routes

        return draw_binned_routes(self.histogram(), len(self.edges) + 1, ax)

    def band_edges(self, bands: int = BANDS) -> tuple[int, ...]:
        """Exactly what `ladders.band_edges` gives for all of these pairs. It reads the folder, a few times at most.

        Raises
        ------
        WordlabError
            If a part is missing or damaged.
        """
        need_pyarrow()
        bands = _checks.whole_number("bands", bands, 1, MAX_BANDS)
        return quantiles_of(self._path, self._spec).edges(bands)

    def read(
        self,
        *,
        word: str | Iterable[str] | None = None,
        par: Numbers = None,
        band: Numbers = None,
        min_routes: int | None = None,
        max_routes: int | None = None,
    ) -> pd.DataFrame:
        """The pairs that pass every test given, as `Graph.pairs` gives them, with the bands of the whole folder.

        Parameters
        ----------
        word : str or list of str, optional
            Only pairs that have such a word, at either end.
        min_routes, max_routes : int, optional
            Both are included.

        Raises
        ------
        WordlabError
            If over 100 million pairs pass. `blocks` takes any number.
        """
        tests = self._tests(word, par, band, min_routes, max_routes)
        found, rows = [], 0
        if word is None:
            self._check_size(self._at_least(**tests))
        for block in self._matches(**tests):
            found.append(block)
            rows += len(block.starts)
            self._check_size(rows)
        code = code_type(len(self._spec.words))
        nothing = Block(np.empty(0, code), np.empty(0, code), np.empty(0, code), np.empty(0, np.int64))
        return self._table(Block(*map(np.concatenate, zip(nothing, *found, strict=True))))

    def blocks(
        self,
        *,
        word: str | Iterable[str] | None = None,
        par: Numbers = None,
        band: Numbers = None,
        min_routes: int | None = None,
        max_routes: int | None = None,
    ) -> Iterator[pd.DataFrame]:
        """The rows of `read`, in order, a table at a time.

        Parameters
        ----------
        word, par, band, min_routes, max_routes
            As in `read`.

        Returns
        -------
        iterator of DataFrame
            Each of up to about 260,000 rows.

        Raises
        ------
        WordlabError
            If a part is missing or damaged.
        """
        return map(self._table, self._matches(**self._tests(word, par, band, min_routes, max_routes)))

    @cached_property
    def _kind(self) -> pd.CategoricalDtype:
        return table.word_kind(self._spec.words)

    def _table(self, block: Block) -> pd.DataFrame:
        return table.add_bands(table.pair_table(block, self._kind), self.edges)

    def _tests(self, word: object, par: Numbers, band: Numbers, least: object, most: object) -> dict[str, Any]:
        need_pyarrow()
        wanted = None
        if word is not None:
            given = {as_word(one, self._language) for one in _checks.word_list("word", word)}
            if absent := sorted(given.difference(self._spec.words)):
                hint = "Check the spelling, and the filters that made the folder."
                raise UnknownWordError(f"Not among the words of these pairs: {listed(absent)}. {hint}")
            wanted = self._kind.categories.isin(given)
        return {
            "wanted": wanted,
            "pars": _numbers("par", par, 2**31 - 1),
            "bands": _numbers("band", band, len(self.edges) + 1),
            "least": 0 if least is None else _checks.whole_number("min_routes", least),
            "most": None if most is None else _checks.whole_number("max_routes", most),
        }

    def _at_least(self, pars: list[int] | None, bands: list[int] | None, least: int, most: int | None, **_: Any) -> int:
        """The pairs that the summary alone shows to pass."""
        counts, histogram = self._summary.counts, self._summary.histogram
        by_band = sum(n for par, band, n in counts if par in (pars or [par]) and band in (bands or [band]))
        outside = sum(
            n
            for low, high, band, n in histogram
            if band in (bands or [band]) and (low < least or (most is not None and high > most))
        )
        return by_band - outside

    def _check_size(self, rows: int) -> None:
        if rows > table.MAX_PAIRS:
            raise WordlabError(
                f"At least {rows:,} pairs pass, and a table in memory takes {table.MAX_PAIRS:,}. "
                "Narrow them with `word=`, `par=`, `band=`, `min_routes=` or `max_routes=`, or loop over blocks()."
            )

    def _matches(
        self, wanted: np.ndarray | None, pars: list[int] | None, bands: list[int] | None, least: int, most: int | None
    ) -> Iterator[Block]:
        import pyarrow as pa
        import pyarrow.compute as pc

        words, code = pa.array(self._spec.words, pa.string()), code_type(len(self._spec.words))

        def positions(column: pa.DictionaryArray) -> np.ndarray:
            return pc.index_in(column.dictionary, words).to_numpy().astype(code)[column.indices.to_numpy()]

        for batch in batches(self._path, self._spec, ["start", "target", "par", "routes"], "Reading pairs"):
            ends = positions(batch["start"]), positions(batch["target"])
            block = Block(*ends, batch["par"].to_numpy().astype(code), routes_of(batch))
            keep = block.routes >= least
            if most is not None:
                keep &= block.routes <= most
            if wanted is not None:
                keep &= wanted[block.starts] | wanted[block.targets]
            if pars is not None:
                keep &= np.isin(block.pars, pars)
            if bands is not None:
                keep &= np.isin(count_bands(block.routes, self.edges), bands)
            if keep.any():
                yield Block(block.starts[keep], block.targets[keep], block.pars[keep], fit_int64(block.routes[keep]))


def _numbers(name: str, given: Numbers, most: int) -> list[int] | None:
    if given is None:
        return None
    if numbers := [_checks.whole_number(name, one, 1, most) for one in _checks.several(name, given)]:
        return numbers
    raise WordlabError(f"{name} is empty. Give a number, or several.")
