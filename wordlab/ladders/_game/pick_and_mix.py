"""The module of words and puzzles that the game Pick And Mix imports."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import NamedTuple

from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, collect_warnings, warn
from wordlab._files.dates import parse_dates
from wordlab._files.script import script_arrays
from wordlab._files.source import decode, read_source
from wordlab._files.write import script_json, write_text
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.game_script import ADVENT, SCRIPT_VERSION, names_of, runs_of
from wordlab.ladders._graph import Graph
from wordlab.ladders._rules import Rules
from wordlab.ladders._scheduling.countdown import countdown
from wordlab.words import Lexicon, fold, upper

_LIVE = Rules.preset("pick-and-mix-live")
_ADVENT_DAYS = 24
Pair = tuple[str, str]


class Edition(NamedTuple):
    """One language's part of the module, in capitals."""

    words: list[str]
    days: dict[dt.date, Pair]


def save_module(graph: Graph, calendar: Calendar, path: Path, advent: Calendar | None) -> None:
    """Put the calendar into the module at `path`, whose other languages, dates and advent series stay."""
    if graph.rules.length != _LIVE.length:
        raise WordlabError(f"Pick And Mix has words of 5 letters, not {graph.rules.length}. Set `length=5`.")
    language = graph.lexicon.language
    editions, series = _held(path)
    words = [_capitals(word, language) for word in graph.lexicon.filter(length=_LIVE.length)]
    if odd := [word for word in words if len(word) != _LIVE.length]:
        warn(f"The game has one character in each tile, so it gets {counted(len(odd), 'word')} fewer: {listed(odd)}.")
    days = {day.date: _pair(calendar[day.date], language) for day in calendar}
    edition = Edition([word for word in words if len(word) == _LIVE.length], days)
    edition = _playable(edition, editions[language].days if language in editions else {}, language)

    is_new, editions[language] = language not in editions, edition
    editions = dict(sorted(editions.items(), key=lambda item: item[0] != "en"))
    first = next(iter(editions))
    if advent is not None:
        series = [_pair(day, advent.language) for day in as_calendar(advent, "advent")]
        if not _has(editions.values(), series):
            raise WordlabError("`advent` needs days, all in the words of one of the module's lists. Make it on one.")
    elif not _has([edition] if is_new and language == first else editions.values(), series):
        if series:
            warn(f"The advent series of {path.name} was made anew, in the words of its first list ({first}).")
        own = graph if first == language else Graph(Lexicon(editions[first].words, first), graph.rules)
        series = _advent(own, editions[first], calendar)
    write_text(path, _text(editions, series))


def _capitals(word: str, language: str) -> str:
    return upper(fold(word, language), language).replace("ß", "ẞ")


def _pair(day: Day, language: str) -> Pair:
    return _capitals(day.start, language), _capitals(day.target, language)


def _has(editions: Iterable[Edition], series: list[Pair]) -> bool:
    """Whether there is a series, and one list has all its words."""
    words = {word for pair in series for word in pair}
    return bool(words) and any(words.issubset(edition.words) for edition in editions)


def _held(path: Path) -> tuple[dict[str, Edition], list[Pair]]:
    """What the file holds, if it is the game's own script or an earlier module."""
    text = decode(read_source(path))[0] if path.is_file() else ""
    runs, arrays = runs_of(path.name, text), script_arrays(text)
    series = [(row.cells[1], row.cells[2]) for row in runs.pop(ADVENT, [])]
    editions = {}
    for language, rows in runs.items():
        if (name := names_of(language)[0]) not in arrays:
            raise WordlabError(f"{path.name} has puzzles in {language!r}, but no {name}. Mend it, or use another name.")
        dates = parse_dates([(row.line, row.cells[0]) for row in rows], path.name, None)
        pairs = ((_capitals(row.cells[1], language), _capitals(row.cells[2], language)) for row in rows)
        words = [_capitals(word, language) for _, word in arrays[name]]
        editions[language] = Edition(words, dict(zip(dates, pairs, strict=True)))
    if arrays and not runs:
        raise WordlabError(f"{path.name} is a word list that the module would replace. Use another name.")
    if runs and not series:
        warn(f"Of {path.name}, which wordlab did not write, only the lists and days in {listed(list(runs))} are kept.")
    return editions, series


def _playable(edition: Edition, earlier: dict[dt.date, Pair], language: str) -> Edition:
    """With the earlier days too, less any that the game could not solve in these words."""
    live, days = Graph(Lexicon(edition.words, language), _LIVE), earlier | edition.days
    kept = {date: pair for date, pair in sorted(days.items()) if all(word in live for word in pair) and live.par(*pair)}
    if not kept.keys() & edition.days.keys():
        raise ImpossibleError("No day of the calendar can be played with this word list. Use the one it was made on.")
    if lost := [f"{date} ({' to '.join(days[date])})" for date in sorted(days.keys() - kept.keys())]:
        warn(f"Left out {counted(len(lost), 'day')} that this word list cannot solve: {listed(lost, 20)}.")
    return Edition(edition.words, kept)


def _advent(graph: Graph, edition: Edition, calendar: Calendar) -> list[Pair]:
    """A countdown, or where the words are too few for that, the last daily puzzles."""
    first = dt.date(calendar.days[0].date.year, 12, 1)
    try:
        with collect_warnings() as concessions:
            days = countdown(graph, first, _ADVENT_DAYS, verdicts=calendar, audience=calendar.settings.audience)
    except (ImpossibleError, GaveUpError):
        warn("These words are too few for a countdown, so the advent series repeats daily puzzles. Give `advent=`.")
        return (list(edition.days.values()) * _ADVENT_DAYS)[-_ADVENT_DAYS:]
    if concessions:
        warn("The advent series is a countdown with some rare or weakly related words. Read it, or give `advent=`.")
    return [_pair(day, graph.lexicon.language) for day in days]


def _text(editions: dict[str, Edition], series: list[Pair]) -> str:
    """Laid out as the game's own script is, so that one reader serves both."""

    def run(name: str, pairs: Iterable[tuple[object, Pair]]) -> str:
        lines = (
            f"{name}[{script_json(key)}] = {{startWord: {script_json(start)}, endWord: {script_json(target)}}};"
            for key, (start, target) in pairs
        )
        return "\n".join([f"const {name} = {{}};", *lines])

    tables, languages = [], []
    for language, edition in editions.items():
        words, days = names_of(language)
        rows = (script_json(edition.words[at : at + 12])[1:-1] for at in range(0, len(edition.words), 12))
        tables.append("\n".join([f"const {words} = [", *(f"  {row}," for row in rows), "];"]))
        tables.append(run(days, ((date.isoformat(), pair) for date, pair in sorted(edition.days.items()))))
        languages.append(f'  {language}: {{ name: "{words.removesuffix("Words")}", words: {words}, days: {days} }},')
    tables.append(run(ADVENT, enumerate(series, 1)))
    template = (Path(__file__).parent / "web" / "pick-and-mix.js").read_text(encoding="utf-8")
    return Template(template).substitute(
        version=SCRIPT_VERSION, tables="\n\n".join(tables), languages="\n".join(languages)
    )
