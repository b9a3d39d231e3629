"""What a puzzle's measures say of how players will do, learned from how they did."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import parse_json
from wordlab._files.kinds import check_kind
from wordlab._files.source import FileLike, decode, read_source
from wordlab._files.write import check_version, damaged, write_text
from wordlab._tuning import findings
from wordlab._tuning.fitting import Observed, fit_outcome
from wordlab._tuning.joining import join
from wordlab._tuning.measures import Puzzles, candidates, chosen, counts_the_days, tells_the_outcome
from wordlab._tuning.model import Model, interval
from wordlab._tuning.results import Results

FORMAT, FORMAT_VERSION = "wordlab-calibration", 1
FEWEST_DAYS = 7
_MANY = 1000.0  # players, where the results do not say
_TABLES = ("measures", "days", "unmatched")
_TIME_ENDS = ("seconds_low", "seconds_high")
_PREDICTED = {"solve_rate": ("predicted", "low", "high"), "seconds": ("predicted_seconds", *_TIME_ENDS)}


@dataclass(frozen=True, repr=False)
class Calibration:
    """A model of how players do, from `calibrate`. Two are equal if they predict the same.

    Attributes
    ----------
    measures : DataFrame
        A row for each measure, the best first. Its ``error`` is the root mean square miss of that measure alone, on
        days that it was not fitted to; ``mean_error`` is that of the plain mean, and ``combined_error`` that of the
        model. They are in the solve rate, or in seconds where there is none. ``evidence`` is the chance that the
        measure tells something that the others do not, and ``used`` says whether the model has it.
        ``effect`` says whether more of it goes with an easier or a harder puzzle, where that is clear.
    days : DataFrame
        What happened, and what was predicted without that day. About one ordinary day in a hundred is ``surprising``.
    unmatched : DataFrame
        The rows of the results that were left out, and why.
    notes : tuple of str
        What to know before trusting it.

    A calendar keeps only the model, so the tables of its calibration are empty.
    """

    _rate: Model | None
    _time: Model | None
    notes: tuple[str, ...] = field(default=(), compare=False)
    measures: pd.DataFrame = field(default_factory=pd.DataFrame, compare=False)
    days: pd.DataFrame = field(default_factory=pd.DataFrame, compare=False)
    unmatched: pd.DataFrame = field(default_factory=pd.DataFrame, compare=False)

    @property
    def columns(self) -> tuple[str, ...]:
        """The measures that `predict` needs."""
        return tuple(dict.fromkeys(name for model in (self._rate, self._time) if model for name in model.columns))

    @property
    def has_times(self) -> bool:
        """Whether it predicts seconds."""
        return self._time is not None

    def predict(self, puzzles: Any) -> pd.DataFrame:
        """Each puzzle's ``solve_rate``, and ``low`` and ``high``, between which nine days in ten should fall.

        Where the results had times, there are ``seconds`` too, with ``seconds_low`` and ``seconds_high``.
        ``outside`` marks a puzzle with a measure beyond those that were seen, whose prediction is a guess.
        A puzzle without a date is predicted for an average weekday, and the audience as it last was.
        """
        table = Puzzles(puzzles, self.columns)
        check_columns(self.columns, table.numbers)
        found, outside = table.named(slice(None), table.days), np.zeros(len(table.days), bool)
        for model, names in ((self._rate, ("solve_rate", "low", "high")), (self._time, ("seconds", *_TIME_ENDS))):
            if model is not None:
                estimate = model.estimate(table.numbers, len(outside))
                middle, margin = estimate.value + model.audience(table.days), model.margin(estimate.doubt, table.days)
                found |= zip(names, interval(middle, margin, model.plays, model is self._rate), strict=True)
                outside |= estimate.outside
        return pd.DataFrame(found | {"outside": outside}, None if table.is_file else table.table.index)

    def __repr__(self) -> str:
        return "\n".join([findings.headline(self._rate or self._time, self.measures, self.days), *self.notes])

    def _repr_html_(self) -> str:
        from wordlab._figures.report import as_html

        return as_html(self._summary())

    def _summary(self) -> list[Any]:
        """The parts of a report."""
        from wordlab._figures.calibration import draw_calibration
        from wordlab._figures.report import Heading

        (headline, *notes), measures, days = repr(self).split("\n"), self.measures, self.days
        if days.empty:
            return [headline, *notes]
        odd = days[days["surprising"]].drop(columns="surprising")
        parts = [headline, *notes, draw_calibration(measures, days), Heading("The measures"), measures.head(20)]
        return parts + [Heading("Surprising results"), odd.tail(20)] * bool(len(odd))

    def to_record(self) -> dict[str, Any]:
        """The model as plain JSON, without the tables."""
        models = {"solve_rate": self._rate, "seconds": self._time}
        head = {"format": FORMAT, "format_version": FORMAT_VERSION, "notes": list(self.notes)}
        return head | {name: model and model.to_record() for name, model in models.items()}

    @classmethod
    def from_record(cls, record: Any, name: str = "The calibration") -> Calibration:
        """From what `to_record` gives, or `save` writes. Messages call it `name`."""
        if not isinstance(record, Mapping) or record.get("format") != FORMAT:
            raise WordlabError(f"{name} is no saved calibration. Make one with wordlab.calibrate(puzzles, results).")
        check_version(name, record.get("format_version"), FORMAT_VERSION)
        try:
            rate, time = (
                None if record[one] is None else Model.from_record(record[one]) for one in ("solve_rate", "seconds")
            )
            if rate is None and time is None:
                raise WordlabError("It has no model.")
            tables = {one: _table_from(record[one]) for one in _TABLES if one in record}
            notes = tuple(_checks.instance("A note", note, str, "'text'") for note in record["notes"])
            calibration = cls(rate, time, notes, **tables)
            repr(calibration)  # reads the tables
        except (KeyError, TypeError, ValueError, IndexError, AttributeError) as error:
            raise damaged(name, error) from None
        return calibration

    def save(self, file: Any) -> None:
        """Write it as JSON, with its tables."""
        tables = {name: _table_record(getattr(self, name)) for name in _TABLES}
        write_text(file, json.dumps(self.to_record() | tables, ensure_ascii=False, indent=1, default=str) + "\n")

    @classmethod
    def load(cls, file: FileLike) -> Calibration:
        """Open what `save` wrote."""
        source = read_source(file)
        record = parse_json(source.name, decode(source)[0]) if check_kind(source, FORMAT) else None
        return cls.from_record(record, source.name)


def calibrate(
    puzzles: Any,
    results: Any,
    *,
    measures: str | Iterable[str] | None = None,
    columns: Mapping[str, str] | None = None,
    on: str | Iterable[str] | None = None,
    day_first: bool | None = None,
    timezone: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Calibration:
    """Learn from a game's results which measures predict its solve rate and its times.

    Parameters
    ----------
    puzzles : DataFrame or file
        A row for each puzzle, with columns of numbers, as from ``ladders.measure`` or ``grids.measure``.
    results : DataFrame or file
        A row for each day or puzzle, with players and solved or solve_rate, and perhaps a typical time. Or a row for
        each play, which says whether it was solved.
    measures : list of str, optional
        The default is every column of numbers but ids, bands, and what tells how players did.
    columns : dict, optional
        Which column of the results is the date, players, solved, failed, solve_rate or seconds, where its name does
        not say: ``{"players": "Visitors"}``.
    on : str or list of str, optional
        The columns to join by. The default is the puzzle's own text where both tables have it, and else the date.
    day_first, timezone, sheet, encoding
        For the file of results, where it leaves them in doubt.

    Examples
    --------
    >>> puzzles = pd.DataFrame({"puzzle": range(12), "length": [4, 5, 6, 7] * 3, "vowels": [1, 2, 3] * 4})
    >>> solved = [91, 82, 72, 55, 88, 85, 69, 58, 93, 79, 70, 51]
    >>> calibration = calibrate(puzzles, pd.DataFrame({"puzzle": range(12), "players": 100, "solved": solved}))
    >>> calibration.columns
    ('length',)
    """
    dates = {"day_first": None if day_first is None else _checks.flag("day_first", day_first), "timezone": timezone}
    table, dashboard = Puzzles(puzzles, None, **dates), Results(results, columns, dates, sheet=sheet, encoding=encoding)
    for one in (table, dashboard):
        if one.table.empty:
            raise WordlabError(f"There are no rows in {one.name}. Give one for each day or puzzle.")
    names, leaks = candidates(table, dashboard) if measures is None else (chosen(table, dashboard, measures), [])
    is_measured = ~np.isnan([table.numbers[name] for name in names]).all(axis=0)
    joined, unmatched, keys = join(table, dashboard, on, is_measured)
    rows, (days, counts, rate, seconds) = joined.index.to_numpy(), joined.to_numpy().T
    left_out, is_counted = findings.left_out(unmatched, dashboard), not np.isnan(counts).all()
    if joined[["solve_rate", "seconds"]].count().max() < FEWEST_DAYS:
        raise WordlabError(
            f"Only {counted(len(rows), 'puzzle')} can be matched with results, and calibrating takes {FEWEST_DAYS}. "
            f"{left_out or 'Gather more.'}"
        )
    players = np.nan_to_num(counts, nan=np.nanmedian(counts) if is_counted else _MANY)

    values = {name: table.numbers[name][rows] for name in names}
    if measures is None:
        sure = players if is_counted else players * _MANY  # without counts, only a near copy is known to be a leak
        leaks += compress(names, tells_the_outcome(np.column_stack([*values.values()]), sure, rate, seconds))
        values = {name: one for name, one in values.items() if name not in leaks and not counts_the_days(one, days)}
    if not values:
        raise WordlabError(
            f"The only columns of numbers ({listed(names)}) count the days or copy what players did. "
            "Add others, or name these in `measures=` if they were known before the puzzles were played."
        )

    shown = table.named(rows, days, keys)
    if is_counted:
        shown["players"] = counts if np.isnan(counts).any() else counts.astype(np.int64)
    models, fits, surprising = {}, list[Any](), np.zeros(len(rows), bool)
    solvers = np.maximum(players * np.nan_to_num(rate, nan=1), 1)
    for outcome, real, plays in (("solve_rate", rate, players), ("seconds", seconds, solvers)):
        if (known := ~np.isnan(real)).sum() >= FEWEST_DAYS:
            seen = Observed(real[known], plays[known], outcome == "solve_rate")
            fit = fit_outcome({name: one[known] for name, one in values.items()}, seen, days[known])
            models[outcome], shown[outcome] = fit.model, real
            for name, predicted in zip(_PREDICTED[outcome], fit.held_out, strict=True):
                shown[name] = np.full(len(rows), np.nan)
                shown[name][known] = predicted
            # A day is surprising by its solve rate, or by its time where it has no rate.
            surprising[known] |= fit.surprising & (np.isnan(rate[known]) if fits else True)
            fits.append((fit, seen, known))

    fit, seen, known = fits[0]
    band = table.numbers["band"][rows][known] if "band" in table.numbers else None
    notes = findings.notes(fit, seen, days[known], band, leaks)
    if left_out:
        notes.append(left_out)
        warn(left_out)
    by_day = pd.DataFrame(shown | {"surprising": surprising})
    return Calibration(models.get("solve_rate"), models.get("seconds"), tuple(notes), fit.measures, by_day, unmatched)


def check_columns(needed: Iterable[str], present: Iterable[str]) -> None:
    have = set(present)
    if missing := [name for name in needed if name not in have]:
        raise WordlabError(
            f"The calibration predicts from {listed(missing)}, which these puzzles lack. Measure them as the puzzles "
            "that it was made on, or calibrate again with `measures=` that they have."
        )


def _table_record(table: pd.DataFrame) -> dict[str, list[Any]]:
    plain = table.assign(date=table["date"].dt.strftime("%Y-%m-%d")) if "date" in table else table
    return plain.astype(object).where(plain.notna(), None).to_dict("list")


def _table_from(record: dict[str, list[Any]]) -> pd.DataFrame:
    table = pd.DataFrame({name: [np.nan if cell is None else cell for cell in cells] for name, cells in record.items()})
    return table.assign(date=table["date"].astype("datetime64[s]")) if "date" in table else table
