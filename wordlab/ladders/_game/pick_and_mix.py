"""The module of words and puzzles that the game Pick And Mix imports as words.js."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path
from string import Template

from wordlab._checks import counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, collect_warnings, warn
from wordlab._files.dates import parse_dates
from wordlab._files.script import script_arrays
from wordlab._files.source import decode, read_source
from wordlab._files.write import locked, script_json, write_text
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.game_script import ADVENT, NAMES, SCRIPT_VERSION, language_of, names_of, runs_of
from wordlab.ladders._graph import Graph
from wordlab.ladders._rules import Rules
from wordlab.ladders._scheduling.schedule import countdown
from wordlab.words import Lexicon, fold, upper

_LIVE = Rules.preset("pick-and-mix-live", max_steps=None)
_TILES = 5  # each holds one character
_DOORS = 24
_NO_KEY = "ẞ"
Pair = tuple[str, str]


@dataclass(frozen=True)
class Edition:
    """One language's part of the module, in capitals."""

    language: str
    words: list[str]
    days: dict[dt.date, Pair]

    @cached_property
    def _typed(self) -> list[str]:
        return [word for word in self.words if _NO_KEY not in word]

    @cached_property
    def _graph(self) -> Graph | None:
        return Graph(Lexicon(self._typed, self.language), _LIVE) if self._typed else None

    def _graph_from(self, start: str) -> Graph | None:
        """The start is only shown, so it may have a letter with no key."""
        is_shown = _NO_KEY in start and start in self.words
        return Graph(Lexicon([*self._typed, start], self.language), _LIVE) if is_shown else self._graph

    def fault(self, pair: Pair) -> str | None:
        """Why the game's players could not win."""
        if absent := [word for word in pair if word not in self.words]:
            return f"{absent[0]} is not in the list"
        if _NO_KEY in pair[1]:
            return "the game has no ß key"
        graph = self._graph_from(pair[0])
        return None if graph and all(word in graph for word in pair) and graph.par(*pair) else "no route can be typed"

    def route(self, pair: Pair) -> list[str]:
        """A way to win, or where there is none, the two words."""
        if self.fault(pair) or not (graph := self._graph_from(pair[0])):
            return list(pair)
        return [_capitals(word, self.language) for word in graph.familiar_route(*pair, allow_blocked=True)]


def save_module(graph: Graph, calendar: Calendar, path: Path, advent: Calendar | None, replace_words: bool) -> None:
    """Put the calendar into the module at `path`. Its word lists, other dates and advent series stay."""
    if graph.rules.lengths != (_TILES,) or not set(graph.rules.moves) <= {"anagram", "substitute"}:
        raise WordlabError(
            f"Pick And Mix swaps letters in words of 5, and the rules are: {graph.rules.describe()} Use its rules."
        )
    language = graph.lexicon.language
    days = {day.date: _pair(day, language) for day in calendar._publishable(graph.lexicon)}
    with locked(path):
        text = decode(read_source(path))[0] if path.is_file() else ""
        editions, doors = _held(path.name, text)
        old = editions.get(language, Edition(language, [], {}))
        is_unedited = text == _text(editions, doors)

        editions[language] = _updated(old, graph.lexicon, days, replace_words, path.name)
        editions = dict(sorted(editions.items(), key=lambda item: item[0] != "en"))
        first = next(edition for edition in editions.values() if edition.days)
        given = {} if advent is None else _given_doors(advent, first, graph.lexicon)
        series = _advent(dict(enumerate(doors, 1)) | given, first, graph, calendar)

        # A copy is kept if this loses an edit by hand, a word, the pair of a day that has come, or a door.
        is_kept = all(days.get(date, pair) == pair for date, pair in old.days.items() if date <= dt.date.today())
        is_kept &= is_unedited and set(old.words) <= set(editions[language].words)
        is_kept &= advent is not None or set(doors) <= set(series)
        write_text(path, _text(editions, series), holds=lambda _: is_kept)


def _capitals(word: str, language: str) -> str:
    return upper(fold(word, language), language).replace("ß", _NO_KEY)


def _pair(day: Day, language: str) -> Pair:
    return _capitals(day.start, language), _capitals(day.target, language)


def _held(name: str, text: str) -> tuple[dict[str, Edition], list[Pair]]:
    """The lists, the days and the advent series of the game's own script or of an earlier module."""
    runs = runs_of(name, text)
    if text.strip() and not runs:
        raise WordlabError(f"{name} is no script of Pick And Mix, and the module would replace it. Use another name.")
    doors = [(row.cells[1], row.cells[2]) for row in runs.pop(ADVENT, [])]
    lists: dict[str, list[str]] = {}
    for array, entries in script_arrays(text).items():
        if array.endswith("Words") and (language := language_of(array)) in {*NAMES, *runs}:
            lists.setdefault(language, []).extend(_capitals(word, language) for _, word in entries)
    for language in runs.keys() - lists.keys():
        raise WordlabError(
            f"{name} has puzzles in {language!r}, but no {names_of(language)[0]}. Mend it, or use another name."
        )
    editions = {}
    for language, words in lists.items():
        rows = runs.get(language, [])
        dates = parse_dates([(row.line, row.cells[0]) for row in rows], name, None) if rows else []
        pairs = ((_capitals(row.cells[1], language), _capitals(row.cells[2], language)) for row in rows)
        editions[language] = Edition(language, list(dict.fromkeys(words)), dict(zip(dates, pairs, strict=True)))
    return editions, doors


def _updated(old: Edition, lexicon: Lexicon, days: dict[dt.date, Pair], replace_words: bool, name: str) -> Edition:
    """The edition with these days too. Each must be one that the game's players can win."""
    is_kept = bool(old.words) and not replace_words
    today = dt.date.today()
    days = {date: pair for date, pair in days.items() if date > today or old.days.get(date) != pair}
    earlier = {date: pair for date, pair in old.days.items() if date not in days}
    new = Edition(old.language, old.words if is_kept else _new_list(old, lexicon, days, earlier), earlier | days)
    if lost := _faults(new, days):
        fixes = [f"Schedule or refill on the list in {name}, or `pass replace_words=True`."] * is_kept
        if any(_NO_KEY in word for word in new.words):
            fixes.append("Leave out the words with ß first, as in lexicon.filter(lambda word: 'ß' not in word).")
        raise ImpossibleError(
            f"Pick And Mix cannot be won on {counted(len(lost), 'day')}: {listed(lost, 20)}. "
            + " ".join(fixes or ["Use the word list that the calendar was made on, or refill it on this one."])
        )
    if lost := _faults(new, {date: pair for date, pair in earlier.items() if date >= today}):
        warn(f"{name} already had days that cannot be won: {listed(lost, 20)}. Export other pairs for those dates.")
    return new


def _faults(edition: Edition, days: dict[dt.date, Pair]) -> list[str]:
    return [f"{date} ({' to '.join(pair)}: {why})" for date, pair in days.items() if (why := edition.fault(pair))]


def _new_list(old: Edition, lexicon: Lexicon, days: dict[dt.date, Pair], earlier: dict[dt.date, Pair]) -> list[str]:
    """The lexicon's words, and those that the module's earlier days need. It gains none that suits no audience."""
    language, allowed = old.language, {*old.words, *(word for pair in days.values() for word in pair)}
    spelt = {_capitals(word, language): word for word in lexicon.filter(length=_TILES)}
    words = [
        one for one, word in spelt.items() if len(one) == _TILES and (one in allowed or lexicon.suits(word, "general"))
    ]
    bare = Edition(language, words, {})
    needed = sorted({word for pair in earlier.values() if bare.fault(pair) for word in old.route(pair)} - {*words})
    if old.words:
        dropped, added = {*old.words} - {*words, *needed}, {*words} - {*old.words}
        kept = f" It keeps {counted(len(needed), 'word')} that its earlier days need: {listed(needed)}." * bool(needed)
        if dropped or added:
            warn(f"The game's list loses {counted(len(dropped), 'word')} and gains {len(added):,}.{kept}")
    return words + needed


def _given_doors(advent: Calendar, first: Edition, lexicon: Lexicon) -> dict[int, Pair]:
    """The days of one advent go behind the doors of their dates, and other days behind the first doors."""
    days = advent._publishable(lexicon if lexicon.language == advent.language else None)
    if not 0 < len(days) <= _DOORS:
        raise WordlabError(f"The game has {_DOORS} doors, and `advent` has {len(days)} days. Give 1 to {_DOORS}.")
    pairs = {day.date: _pair(day, advent.language) for day in days}
    if lost := _faults(first, pairs):
        raise ImpossibleError(
            f"The game plays `advent` in the list of {first.language!r}, where it cannot be won on {listed(lost)}. "
            "Make it on that list."
        )
    is_dated = all(date.timetuple()[:2] == (days[0].date.year, 12) and date.day <= _DOORS for date in pairs)
    return {date.day if is_dated else door: pair for door, (date, pair) in enumerate(pairs.items(), 1)}


def _advent(doors: dict[int, Pair], first: Edition, graph: Graph, calendar: Calendar) -> list[Pair]:
    """The game opens every door, so a countdown fills those that have no pair that can be won."""
    kept = {door: pair for door, pair in doors.items() if door <= _DOORS and not first.fault(pair)}
    if len(kept) == _DOORS:
        return [kept[door] for door in sorted(kept)]
    typed = Lexicon(first._typed, first.language)
    if (own := graph.lexicon).language == first.language:  # it has the user's blocks and marks
        typed = own.edit(add=set(typed) - set(own), remove=set(own) - set(typed))
    start = dt.date(calendar.days[0].date.year, 12, 1)
    try:
        with collect_warnings() as concessions:
            days = countdown(Graph(typed), start, _DOORS, verdicts=calendar, audience=calendar.settings.audience)
        spare = [_pair(day, first.language) for day in days]
        if concessions:
            warn("The advent series is a countdown with some rare or weakly related words. Read it, or give `advent=`.")
    except (ImpossibleError, GaveUpError):
        warn("These words are too few for a countdown, so the advent series repeats daily puzzles. Give `advent=`.")
        spare = [pair for pair in first.days.values() if not first.fault(pair)] or list(first.days.values())
    return [kept.get(door, pair) for door, pair in zip(range(1, _DOORS + 1), cycle(spare))]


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
        entry = f'  {language}: {{ name: "{words.removesuffix("Words")}", words: {words}, days: {days} }},'
        languages += [entry] * bool(edition.days)
    tables.append(run(ADVENT, enumerate(series, 1)))
    template = (Path(__file__).parent / "web" / "pick-and-mix.js").read_text(encoding="utf-8")
    return Template(template).substitute(
        version=SCRIPT_VERSION, tables="\n\n".join(tables), languages="\n".join(languages)
    )
