"""What a printed ladder holds: its answer, what its rungs give away, and how many other answers fit them."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._daily.reading import column_key
from wordlab._errors import ImpossibleError, WordlabError, collect_warnings, warn
from wordlab._files.dates import as_date
from wordlab._files.source import Source
from wordlab._files.table import read_table
from wordlab._runtime.work import Meter
from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.parsing import PAIR_COLUMNS
from wordlab.ladders._game.text import bundled, rule_text
from wordlab.ladders._game.words import checked_days, example_route, offered_words
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._network.routes import best_route
from wordlab.ladders._scheduling.scheduler import with_edits
from wordlab.words import Lexicon, upper
from wordlab.words._text import letters

MOST_ANSWERS = 100  # that are counted
_LARGEST_TABLE = 2_000_000  # bytes that are read twice, to see whether they are a calendar
Word = tuple[str, ...]  # a capital for each box, or "" for an empty one


class Ladder(NamedTuple):
    answer: list[Word]
    shown: list[Word]
    clues: list[str]
    level: str
    answers: int  # that fit the boxes, the given letters and the clues
    par: int


class Ladders(NamedTuple):
    puzzles: list[Ladder]
    rule: str
    example: list[Word]


def holds_ladders(source: Source, encoding: str | None, sheet: str | None) -> bool:
    """Whether a file is a calendar, or is meant for one, and is no list of words."""
    if b'"wordlab-calendar"' in source.content or b"startWord" in source.content:
        return True
    if len(source.content) > _LARGEST_TABLE:
        return False
    with suppress(WordlabError), collect_warnings():
        headers = ({*map(column_key, row.cells)} for row in read_table(source, "en", encoding, sheet).rows[:10])
        if any(all(keys.intersection(names) for names in PAIR_COLUMNS.values()) for keys in headers):
            return True
    with suppress(WordlabError), collect_warnings():
        return bool(Calendar.load(io.BytesIO(source.content), day_first=True, encoding=encoding, sheet=sheet))
    return False


def ladders_of(calendar: Calendar, graph: Graph | None, dates: Any, clues: Mapping[str, str], given: object) -> Ladders:
    """The calendar's days from the first of the `dates` to the last."""
    given = _checks.whole_number("given_letters", given)
    if graph is None and (calendar.rules is None or calendar.language != "en"):
        raise WordlabError(
            "The answers are checked against a word list and rules, which this calendar does not hold. "
            "In Python give graph=, and in a command --rules and any --wordlist."
        )
    graph = Graph(Lexicon.default(), calendar.rules) if graph is None else as_graph(graph)
    graph = with_edits(graph, calendar.word_edits)
    days, faults = checked_days(graph, _within(calendar, dates))
    if faults:
        raise ImpossibleError(
            f"{counted(len(faults), 'day')} cannot be solved with {graph.lexicon.name}: {listed(faults, 20)}. "
            "Use the word list and the rules that the calendar was made for."
        )
    offered, fold = offered_words(graph, calendar), index_of(graph).fold
    clues = {fold(word): clue for word, clue in clues.items() if clue.strip()}
    answers = [_answer(graph, day, offered, clues) for day in days]
    if unfit := [day.date for day, answer in zip(days, answers, strict=True) if not answer]:
        raise ImpossibleError(
            f"Every answer has a word that is blocked, vetoed or unfit for the audience, on {listed(unfit, 20)}. "
            "Veto those pairs, and refill the calendar."
        )
    if clues and not any(word in clues for answer in answers for word in answer[1:-1]):
        warn("`clues` has no word of any answer. Give the words between the starts and the targets.")
    levels, puzzles = max(len(calendar.edges or ()) + 1, *(day.band or 0 for day in calendar)), []
    with Meter("Counting the answers", len(days)) as meter:
        for day, answer in zip(days, answers, strict=True):
            level = f"Level {day.band} of {levels}" if day.band and levels > 1 else ""
            puzzles.append(_ladder(graph, answer, clues, given, level, day.par or 0))
            meter.advance()
    example = example_route(graph, offered, {word for day in days for word in (day.start, day.target)})
    return Ladders(puzzles, rule_text(graph.rules, bundled("en")), [_boxes(graph, word) for word in example])


def _within(calendar: Calendar, dates: Any) -> Calendar:
    if dates is not None:
        ends = [as_date("dates", date) for date in (dates if isinstance(dates, list | tuple) else [dates])]
        if len(ends) not in (1, 2):
            raise WordlabError("`dates` takes one date, or the first and the last.")
        if not (days := [day for day in calendar if ends[0] <= day.date <= ends[-1]]):
            raise WordlabError(f"There is no puzzle on those `dates`. The calendar has {calendar.describe()}")
        calendar = replace(calendar, days=tuple(days))
    if not calendar.days:
        raise WordlabError("A book needs one puzzle or more.")
    return calendar


def _answer(graph: Graph, day: Day, offered: np.ndarray, clues: Mapping[str, str]) -> Sequence[str]:
    """Of the day's examples that may be printed, the first with the most clues. Or else the best route."""
    index = index_of(graph)
    sound = [
        route
        for route in day.examples
        if graph.check_route(route, day.start, day.target) and offered[index.find_all(route[1:-1])].all()
    ]
    if sound:
        return max(sound, key=lambda route: sum(word in clues for word in route[1:-1]))
    start, target = index.find(day.start), index.find(day.target)
    for usable in (offered & index.for_hints("any"), offered):
        if corridor := index.corridor(start, target, usable, max(graph.rules.max_steps or 0, day.par or 0)):
            return index.spell(best_route(corridor, index.scores) or ())
    return ()


def _boxes(graph: Graph, word: str) -> Word:
    return tuple(upper(letter, graph.lexicon.language) for letter in letters(word))


def _ladder(graph: Graph, route: Sequence[str], clues: Mapping[str, str], given: int, level: str, par: int) -> Ladder:
    answer, rungs = [_boxes(graph, word) for word in route], range(1, len(route) - 1)
    shown = [word if at not in rungs else ("",) * len(word) for at, word in enumerate(answer)]
    texts = [clues.get(word, "") if at in rungs else "" for at, word in enumerate(route)]
    layers = _layers(graph, route)
    for at in rungs:
        rivals = {word: _boxes(graph, word) for word in layers[at]}
        typed = texts[at].replace(" ", "")
        if "_" in typed and len(pattern := _boxes(graph, typed)) == len(answer[at]):  # such as C _ _ D
            shown[at] = tuple(own if one != "_" else "" for one, own in zip(pattern, answer[at], strict=True))
            texts[at] = ""
        elif not texts[at]:
            for _ in range(min(given, len(answer[at]) - 1)):
                shown[at] = _with_letter(shown[at], answer[at], answer[at - 1], list(rivals.values()))
        layers[at] = {route[at]} if texts[at] else {word for word in rivals if _fits(rivals[word], shown[at])}
        layers = _connected(graph, layers) if texts[at] or any(shown[at]) else layers
    found = sum(1 for _ in islice(_routes(graph, layers, [route[0]]), MOST_ANSWERS))
    return Ladder(answer, shown, texts, level, found, par)


def _fits(word: Word, shown: Word) -> bool:
    return all(given in ("", letter) for given, letter in zip(shown, word, strict=True))


def _with_letter(shown: Word, word: Word, above: Word, rivals: list[Word]) -> Word:
    """One more letter is given: the one that rules out the most other words, and else one that is new on this rung."""
    options = {at: (*shown[:at], word[at], *shown[at + 1 :]) for at in range(len(word)) if not shown[at]}
    return options[min(options, key=lambda at: (sum(_fits(one, options[at]) for one in rivals), word[at] in above))]


def _layers(graph: Graph, route: Sequence[str]) -> list[set[str]]:
    """For each rung, the words of its length that can stand there."""
    index, last = index_of(graph), len(route) - 1
    from_start, to_target = (index.steps(index.find(route[end])) for end in (0, -1))
    layers = []
    for at, word in enumerate(route):
        fits = (from_start >= 0) & (from_start <= at) & (to_target <= last - at) & ~index.blocked
        fits &= index.lengths == len(letters(word))
        layers.append({word} if at in (0, last) else set(index.spell(np.flatnonzero(fits))))
    return _connected(graph, layers)


def _connected(graph: Graph, layers: list[set[str]]) -> list[set[str]]:
    """Only the words that have a neighbour on the rung above and on the rung below."""
    for _ in range(2):
        kept = layers[:1]
        for layer in layers[1:]:
            kept.append(layer & {other for word in kept[-1] for other in graph.neighbors(word)})
        layers = kept[::-1]
    return layers


def _routes(graph: Graph, layers: list[set[str]], route: list[str]) -> Iterator[list[str]]:
    if len(route) == len(layers):
        yield route
        return
    for word in layers[len(route)].intersection(graph.neighbors(route[-1])).difference(route):
        yield from _routes(graph, layers, [*route, word])
