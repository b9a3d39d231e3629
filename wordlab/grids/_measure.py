"""The measures of boards and of word searches, as a table for `wordlab.calibrate`."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter
from wordlab.grids._board.grid import Grid, GridLike, grid_for
from wordlab.grids._daily.calendar import BoardCalendar
from wordlab.grids._daily.records import BoardSettings, DailyBoard
from wordlab.grids._daily.words import MEASURES, BoardWords
from wordlab.grids._wordsearch.measures import measures
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.words import Lexicon
from wordlab.words._lexicon import as_lexicon

_OPTIONS = ("min_length", "qu", "accents", "audience", "spelling")


def measure(
    lexicon: Lexicon, puzzles: BoardCalendar | Iterable[GridLike] | Iterable[Puzzle] | Grid | Puzzle, **options: Any
) -> pd.DataFrame:
    """What might make boards or word searches hard: a row for each, ready for `wordlab.calibrate`.

    A board has its required and bonus words, their sum as words, and its cells. Then, of the required words:
    mean_length, longest, rarity (7 less the mean Zipf frequency), rare_share, inflected_share, the turns in a word's
    path, and the share of steps that are diagonal. The `options` are min_length, qu, accents, audience and spelling,
    as in `split_words`. A calendar has its own, and gives each row its date.

    A word search has its title, such measures of the hidden words, and effort, a model of the searching.

    >>> measure(Lexicon(["mine", "mien"]), ["mi/en"])[["board", "words", "turns"]]
       board  words  turns
    0  mi/en      2    2.0
    """
    lexicon = as_lexicon(lexicon)
    for name in options:
        _checks.one_of("An option", name, _OPTIONS)
    if isinstance(puzzles, BoardCalendar):
        table = _of_boards(puzzles._own_list(lexicon), replace(puzzles.settings, **options), puzzles.days)
        return pd.concat([puzzles.to_frame()[["date", "weekday"]], table], axis=1)
    given: list[Any] = (
        [puzzles] if isinstance(puzzles, str | Grid | Puzzle | DailyBoard) else _checks.several("puzzles", puzzles)
    )
    searches = [one for one in given if isinstance(one, Puzzle)]
    if searches and (options or len(searches) < len(given)):
        raise WordlabError("Word searches have measures of their own. Give them without boards and without options.")
    if searches:
        return pd.DataFrame([{"title": puzzle.title} | measures(puzzle, lexicon) for puzzle in searches])
    days = [
        one if isinstance(one, DailyBoard) else DailyBoard(dt.date.min, None, grid_for(one, lexicon, snake=True))
        for one in given
    ]
    return _of_boards(lexicon, BoardSettings(**options), days)


def _of_boards(lexicon: Lexicon, settings: BoardSettings, days: Iterable[DailyBoard]) -> pd.DataFrame:
    words, rows = BoardWords(lexicon, settings), []
    with Meter("Measuring boards", len(days := list(days))) as meter:
        for day in days:
            with meter.alone():
                rows.append({"board": day._board} | words.measures(day))
            meter.advance()
    return pd.DataFrame(rows, columns=["board", *MEASURES])
