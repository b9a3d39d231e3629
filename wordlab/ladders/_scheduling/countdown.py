"""A series that counts down to a pair with one route."""

from __future__ import annotations

from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._daily.week import run_of_dates
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike
from wordlab._files.source import FileLike
from wordlab._tuning.bands import MAX_BANDS
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.settings import EDITABLE, Settings, no_option
from wordlab.ladders._graph import Graph, as_graph
from wordlab.ladders._scheduling.schedule import INFLECTED, UNFAMILIAR, as_verdicts, first_settings, new_calendar
from wordlab.words._vectors.vectors import Vectors


def countdown(
    graph: Graph,
    start: DateLike,
    days: int = 24,
    seed: int | None = 0,
    *,
    vectors: Vectors | None = None,
    pairs: pd.DataFrame | None = None,
    verdicts: Calendar | FileLike | None = None,
    **options: Any,
) -> Calendar:
    """A calendar whose pairs have exactly 24, 23, ... 1 routes, as for Advent. Each day is a band of its own.

    It takes the most related pairs, with no word twice. Pairs with so few routes are scarce. If the usual words
    are not enough it allows inflected ones, and then unfamiliar ones, with a warning, unless you set those options.

    Parameters
    ----------
    start : str or date
        The first day.
    days : int
        Also the routes of the first day; at most 100.
    seed, vectors, pairs, verdicts, **options
        As in `schedule`. The options are cooldown, avoid, the themes, maximise and the filters.

    Raises
    ------
    ImpossibleError
        If some count has no pair, or the pairs have too many words in common.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> [day.routes for day in countdown(Graph(Lexicon.default()), "2027-12-20", days=5)]
    [5, 4, 3, 2, 1]
    """
    graph, dates = as_graph(graph), run_of_dates(start, _checks.whole_number("days", days, 1, MAX_BANDS))
    if "weekday_bands" in options:
        raise WordlabError("A countdown gives each day its own number of routes. Leave out `weekday_bands=`.")
    for name in options.keys() - EDITABLE:
        raise no_option(name, EDITABLE)
    settings = first_settings(graph, {"seed": seed, "cooldown": None} | options, pairs)
    settings = Settings(settings, countdown={"start": dates[0], "routes": len(dates)})
    concessions = [one for one in (INFLECTED, UNFAMILIAR) if one[0] not in options]
    return new_calendar(
        graph, dates, settings, range(1, len(dates)), vectors, pairs, concessions, as_verdicts(verdicts)
    )
