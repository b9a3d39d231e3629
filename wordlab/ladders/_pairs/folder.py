"""The PairFolder: rated pairs that stay on disk."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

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

Words = str | Iterable[str] | None
Numbers = int | Iterable[int] | None
_Tests = tuple[np.ndarray | None, list[int] | None, list[int] | None, int, int | None]  # those of `read`, checked


class PairFolder:
    """The pairs that `Graph.stream_pairs` wrote. Opening a folder reads only its summary, and `len` counts its pairs.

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
        """How many pairs each par and band has."""
        return pd.DataFrame(self._summary.counts, columns=["par", "band", "pairs"], dtype=np.int64)

    def histogram(self) -> pd.DataFrame:
        """How many pairs have from low to high routes, both included, and their band.

        The bins are about even on a log scale, and are cut at the band edges.
        """
        columns = np.array(self._summary.histogram, object).reshape(-1, 4).T
        return pd.DataFrame(dict(zip(("low", "high", "band", "pairs"), map(fit_int64, columns), strict=True)))

    def plot(self, *, ax: Axes | None = None) -> Figure:
        """The histogram, coloured by band."""
        from wordlab._figures.histograms import draw_binned_routes

        return draw_binned_routes(self.histogram(), len(self.edges) + 1, ax)

    def band_edges(self, bands: int = BANDS) -> tuple[int, ...]:
        """Exactly what `ladders.band_edges` gives for all of these pairs. It reads the folder, a few times at most."""
        need_pyarrow()
        bands = _checks.whole_number("bands", bands, 1, MAX_BANDS)
        return quantiles_of(self._path, self._spec).edges(bands)

    def read(
        self,
        *,
        word: Words = None,
        par: Numbers = None,
        band: Numbers = None,
        min_routes: int | None = None,
        max_routes: int | None = None,
    ) -> pd.DataFrame:
        """The pairs that pass every test given, as `Graph.pairs` gives them, with the bands of the whole folder.

        `word` may be at either end, and the limits on routes are included. Over 100 million pairs are refused;
        `blocks` takes any number.
        """
        tests, code = self._tests(word, par, band, min_routes, max_routes), code_type(len(self._spec.words))
        nothing: np.ndarray = np.empty(0, code)
        found, rows = [Block(nothing, nothing, nothing, np.empty(0, np.int64))], 0
        if word is None:
            _check_size(self._at_least(tests))
        for block in self._matches(tests):
            found.append(block)
            rows += len(block.starts)
            _check_size(rows)
        return self._table(Block(*map(np.concatenate, zip(*found, strict=True))))

    def blocks(
        self,
        *,
        word: Words = None,
        par: Numbers = None,
        band: Numbers = None,
        min_routes: int | None = None,
        max_routes: int | None = None,
    ) -> Iterator[pd.DataFrame]:
        """The rows that `read` would give for the same tests, in order, in tables of up to about 260,000 rows."""
        return map(self._table, self._matches(self._tests(word, par, band, min_routes, max_routes)))

    @cached_property
    def _kind(self) -> pd.CategoricalDtype:
        return table.word_kind(self._spec.words)

    def _table(self, block: Block) -> pd.DataFrame:
        return table.add_bands(table.pair_table(block, self._kind), self.edges)

    def _tests(self, word: Words, par: Numbers, band: Numbers, min_routes: object, max_routes: object) -> _Tests:
        need_pyarrow()
        wanted = None
        if word is not None:
            given = {as_word(one, self._language) for one in _checks.word_list("word", word)}
            if absent := sorted(given.difference(self._spec.words)):
                hint = "Check the spelling, and the filters that made the folder."
                raise UnknownWordError(f"Not among the words of these pairs: {listed(absent)}. {hint}")
            wanted = self._kind.categories.isin(given)
        least = 0 if min_routes is None else _checks.whole_number("min_routes", min_routes)
        most = None if max_routes is None else _checks.whole_number("max_routes", max_routes)
        return wanted, _numbers("par", par, 2**31 - 1), _numbers("band", band, len(self.edges) + 1), least, most

    def _at_least(self, tests: _Tests) -> int:
        """The pairs that the summary alone shows to pass."""
        (_, pars, bands, least, most), (_, counts, histogram) = tests, self._summary
        by_band = sum(n for par, band, n in counts if par in (pars or [par]) and band in (bands or [band]))
        bins = [(low, high, n) for low, high, band, n in histogram if band in (bands or [band])]
        return by_band - sum(n for low, high, n in bins if low < least or (most is not None and high > most))

    def _matches(self, tests: _Tests) -> Iterator[Block]:
        import pyarrow as pa
        import pyarrow.compute as pc

        wanted, pars, bands, least, most = tests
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


def _check_size(rows: int) -> None:
    if rows > table.MAX_PAIRS:
        raise WordlabError(
            f"At least {rows:,} pairs pass, and a table in memory takes {table.MAX_PAIRS:,}. "
            "Narrow them with `word=`, `par=`, `band=`, `min_routes=` or `max_routes=`, or loop over blocks()."
        )


def _numbers(name: str, given: Numbers, most: int) -> list[int] | None:
    if given is None:
        return None
    if numbers := [_checks.whole_number(name, one, 1, most) for one in _checks.several(name, given)]:
        return numbers
    raise WordlabError(f"{name} is empty. Give a number, or several.")
