"""A calendar of boards as a file: JSON to keep, CSV to read through, a JavaScript module for a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from wordlab import _checks
from wordlab._daily.week import MAX_DAYS, WEEKDAYS, game_module, json_by_lines
from wordlab._errors import WordlabError
from wordlab._files.dates import as_date
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.limits import check_limit
from wordlab._files.source import Source, decode
from wordlab._files.write import check_version, csv_text, damaged
from wordlab.grids._board.grid import Grid
from wordlab.grids._board.spelling import HOLE
from wordlab.grids._daily.records import BANDS, BoardSettings, DailyBoard, as_words
from wordlab.grids._solve.runners import SnakeSearch
from wordlab.grids._solve.trie import TrieIndex
from wordlab.words._text import as_word, fault, language_code

FORMAT, FORMAT_VERSION = "wordlab-board-calendar", 1
_MODULE_VERSION = 1  # games read this format, so it only ever gains fields


@dataclass(frozen=True, repr=False)
class Contents:
    days: tuple[DailyBoard, ...]
    _settings: BoardSettings
    language: str
    word_list: str
    fingerprint: str


def _json(calendar: Contents) -> str:
    head = {"format": FORMAT, "format_version": FORMAT_VERSION, "language": calendar.language}
    head |= {
        "word_list": calendar.word_list,
        "fingerprint": calendar.fingerprint,
        "settings": asdict(calendar._settings),
    }
    days = (
        {"date": str(day.date), "band": day.band, "grid": day.grid.cells, "required": day.required, "bonus": day.bonus}
        for day in calendar.days
    )
    return json_by_lines(head, days=days)


def _csv(calendar: Contents) -> str:
    header = ["date", "weekday", "band", "board", "required", "bonus", "longest", "required_words", "bonus_words"]
    rows = ([*row(day), " ".join(day.required), " ".join(day.bonus), FORMAT_VERSION] for day in calendar.days)
    return csv_text([*header, "format_version"], rows)


def row(day: DailyBoard) -> tuple:
    weekday, board = WEEKDAYS[day.date.weekday()], "/".join(day.grid.rows)
    return day.date, weekday, day.band, board, len(day.required), len(day.bonus), day.longest


def _javascript(calendar: Contents) -> str:
    settings = calendar._settings

    def puzzle(day: DailyBoard) -> dict[str, Any]:
        cells = [["qu" if settings.qu and cell == "q" else cell for cell in r] for r in day.grid.cells]
        return {"band": day.band, "cells": cells, "required": day.required, "bonus": day.bonus}

    rules = {"rows": settings.rows, "cols": settings.cols, "minLength": settings.min_length}
    constants = {
        "formatVersion": _MODULE_VERSION,
        "language": calendar.language,
        "rules": rules,
        "bands": settings.bands,
    }
    return game_module("letter boards", constants, ((day.date, puzzle(day)) for day in calendar.days))


WRITERS: dict[str, Callable[[Contents], str]] = {"json": _json, "csv": _csv, "js": _javascript}


def read_fields(source: Source) -> dict[str, Any]:
    """The fields of a saved calendar, after a check that each day's words are on its board."""
    text = "" if source.is_workbook or source.suffix in (".js", ".mjs") else decode(source)[0]
    saved = parse_json(source.name, text) if looks_like_json(text) else None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise WordlabError(
            f"{source.name} is not a saved calendar of boards. Load the .json file that BoardCalendar.save wrote."
        )
    check_version(source.name, saved.get("format_version"), FORMAT_VERSION)
    try:
        settings, language = BoardSettings(**saved["settings"]), language_code(saved["language"])
        check_limit("The calendar", len(saved["days"]), MAX_DAYS, "days")
        days = sorted((_read_day(day, settings, language) for day in saved["days"]), key=lambda day: day.date)
        if twice := [date for date, count in Counter(day.date for day in days).items() if count > 1]:
            raise WordlabError(f"there are two boards for {_checks.listed(twice)}.")
        if not days:
            raise WordlabError("it has no days.")
        names = {name: _checks.instance(name, saved[name], str, "'mine'") for name in ("word_list", "fingerprint")}
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged(source.name, error) from None
    return {"days": tuple(days), "_settings": settings, "language": language, **names}


def _read_day(saved: dict[str, Any], settings: BoardSettings, language: str) -> DailyBoard:
    date, grid = as_date("The date", saved["date"]), Grid(saved["grid"], language)
    required, bonus = ({as_word(w, language) for w in as_words(name, saved[name])} for name in ("required", "bonus"))
    if grid.shape != (settings.rows, settings.cols):
        raise WordlabError(f"the board of {date} is not {settings.rows} by {settings.cols}.")
    if both := sorted(required & bonus):
        raise WordlabError(f"{date} has {_checks.listed(both)} as both required and bonus.")
    words = {word for word in required | bonus if not fault(word)}
    if absent := sorted((required | bonus) - traced(grid, words, settings.qu)[0]):
        raise WordlabError(f"the board of {date} does not hold {_checks.listed(absent)}.")
    band = _checks.whole_number(f"The band of {date}", saved["band"], 1, BANDS)
    return DailyBoard(date, band, grid, tuple(sorted(required)), tuple(sorted(bonus)))


def traced(grid: Grid, words: set[str], qu: bool) -> tuple[set[str], int]:
    """Those of the words that are on the board, and how many of its cells none of them uses."""
    cells = grid._flat()
    index = TrieIndex(words).for_cells(cells, qu)
    found = SnakeSearch(index, index.sizes > 0).solve(index.encode(cells).reshape(grid.shape))
    unused = len(cells) - cells.count(HOLE) - len(np.unique(found.uses[:, 1]))
    return {index.words[number] for number in found.words}, unused
