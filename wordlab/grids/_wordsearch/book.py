"""Make many word searches at once."""

from __future__ import annotations

import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from operator import length_hint
from string import capwords
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._files.limits import check_limit
from wordlab._files.source import FileLike
from wordlab._runtime.work import in_bulk, labelled
from wordlab.grids._wordsearch.generate import OPTIONS, generate
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.shapes import DEFAULT_SIDE
from wordlab.grids._wordsearch.themes import theme_words
from wordlab.grids._wordsearch.word_lists import WordList, as_word_list, read_words
from wordlab.words._labels.topics import find_topic, topics

if TYPE_CHECKING:
    from distributed import Client

_NAMES = re.compile(r"[\w ,'&-]+")  # no path, and no pasted lines
Page = dict[str, Any]
_MOST_UNTHEMED, _MOST_PUZZLES, _MOST_WORDS = 100, 10_000, 1_000_000


def generate_book(
    word_lists: Mapping[str, Any] | Iterable[Any] | FileLike,
    *,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    copies: int = 1,
    **options: Any,
) -> list[Puzzle]:
    """A word search for each list of words, ready for `plots.save_book`. An error names its puzzle.

    Parameters
    ----------
    word_lists : list, dict from title to list, or path
        Each list is words as `generate` takes them, or a dict of words and other options for that puzzle alone.
        A file, or what `read_words` read from one, has the columns Theme, Word and perhaps Clue. Its puzzles show
        the clues if there are any, and are 12 by 12 or as much larger as their words need.
        Names of bundled topics, in a list or with commas between, give a puzzle each, with words from `theme_words`.
    seed : int or None
        Each puzzle's own seed follows from this and its place in the book, and is in its ``settings``.
    client : dask.distributed.Client, optional
        Do the work on its workers. The puzzles are the same.
    copies : int
        How many different puzzles to make from each list. They have one level, unless you name several for one list.
    **options
        As in `generate`, for every puzzle. `difficulty` may also be a list, such as ``["easy", "medium", "hard"]``,
        which is spread evenly over the book. For a file, `column`, `encoding` and `sheet` are those of `read_words`.

    Examples
    --------
    >>> book = generate_book({"Pets": "cat dog mouse", "Trees": {"words": "oak ash elm", "rows": 6}}, rows=8)
    >>> [(puzzle.title, puzzle.grid.shape) for puzzle in book]
    [('Pets', (8, 8)), ('Trees', (6, 6))]
    """
    seed, copies = _checks.seed(seed), _checks.whole_number("copies", copies, 1, 1000)
    pages = _pages(word_lists, options, seed)
    check_limit("The book", len(pages) * copies, _MOST_PUZZLES, "puzzles")
    check_limit("The book", copies * sum(length_hint(page["words"]) for page in pages), _MOST_WORDS, "words")
    job, rng = partial(_make, _checked(options)), random.Random(seed)
    tasks = [
        (number, {"seed": int(rng.random() * 2**31)} | page)
        for number, page in enumerate((page for page in pages for _ in range(copies)), 1)
    ]
    levels = options.get("difficulty")
    if isinstance(levels, list | tuple) and levels:
        # The copies of a list stay together, unless the lists are too few for the levels.
        run = copies if len(pages) >= len(levels) else 1
        for at, (_, page) in enumerate(tasks):
            page.setdefault("difficulty", levels[at // run * len(levels) // (len(tasks) // run)])
    elif copies > 1 and levels is None:
        trials = list(in_bulk(job, tasks[::copies], "Finding the level", threads, client))
        for at, (_, page) in enumerate(tasks):
            page.setdefault("difficulty", trials[at // copies][0].level)
    made = list(in_bulk(job, tasks, "Making puzzles", threads, client))
    _warn_once(tasks, [messages for _, messages in made])
    book = [puzzle for puzzle, _ in made]
    if copies > 1 and (same := len(book) - len({tuple(puzzle.paths.items()) for puzzle in book})):
        warn(f"{same} of the puzzles have the same key as another. Use a larger grid, or more directions.")
    return book


def _pages(word_lists: Any, options: dict[str, Any], seed: int) -> list[Page]:
    """Each puzzle's own options. Those for reading a file are taken out of `options`."""
    if isinstance(word_lists, str | os.PathLike) or hasattr(word_lists, "read"):
        reading = {name: options.pop(name, None) for name in ("column", "encoding", "sheet")}
        if isinstance(word_lists, str) and _NAMES.fullmatch(word_lists) and not os.path.isfile(word_lists):  # noqa: PTH113
            word_lists = word_lists.split(",")
            if unknown := next((name for name in word_lists if not find_topic(name)), None):
                hint = _checks.did_you_mean(unknown.strip().lower(), topics()) or " See wordlab.words.topics()."
                raise WordlabError(f"{_checks.brief(unknown)} is neither a file nor a bundled topic.{hint}")
        else:
            word_lists = read_words(word_lists, options.get("language") or "en", themes=True, **reading)
    if isinstance(word_lists, WordList):
        return _pages_of(word_lists, options)
    given = word_lists.items() if isinstance(word_lists, Mapping) else word_lists
    # One more than the limit, so that an endless iterator is refused too.
    given = _checks.several("word_lists", islice(given, _MOST_PUZZLES + 1) if isinstance(given, Iterator) else given)
    check_limit("The book", len(given), _MOST_PUZZLES, "puzzles")
    if not given:
        raise WordlabError("word_lists is empty. Give a list of words for each puzzle.")
    if isinstance(word_lists, Mapping):
        return [{"title": title} | _page(words) for title, words in given]
    if all(isinstance(name, str) and find_topic(name) for name in given):
        return _pages_about(given, options, seed)
    if any(isinstance(words, str) and len(as_word_list("words", words)) == 1 for words in given):
        raise WordlabError(
            "word_lists takes a list of words for each puzzle, such as [['cat', 'dog'], ['oak']], "
            "or names from wordlab.words.topics()."
        )
    return [_page(words) for words in given]


def _pages_about(names: list[str], options: Mapping[str, Any], seed: int) -> list[Page]:
    """A topic has other words each time that it comes, and under each seed."""
    sides = [side for side in map(options.get, ("rows", "cols")) if isinstance(side, int)]
    picking = {name: options[name] for name in ("lexicon", "audience") if name in options}
    picking["rows"] = min(sides, default=DEFAULT_SIDE)
    size = {} if sides or options.get("smallest") else {"rows": "auto"}
    seen, pages = Counter[str](), []
    for name in map(str.strip, names):
        words = theme_words(name, seed=seed * _MOST_PUZZLES + seen[name], **picking)
        pages.append({"title": capwords(name) if name.islower() else name, "words": words, "language": "en"} | size)
        seen[name] += 1
    return pages


def _pages_of(sheet: WordList, options: Mapping[str, Any]) -> list[Page]:
    has_size = any(options.get(name) for name in ("rows", "cols", "smallest"))
    if not sheet.themes and len(sheet) > _MOST_UNTHEMED and not has_size:
        raise WordlabError(
            f"The file has {len(sheet):,} words and no column named Theme to part them into puzzles. "
            "Add one, or give `rows=` to put them all in one grid."
        )
    pages = []
    for words in sheet.themes.values() or [sheet]:
        shown = options.get("word_list") or "clues"
        page = {"words": words, "word_list": shown if words.clues or shown != "clues" else "words"}
        pages.append(page if has_size else page | {"rows": "auto"})
    return pages


def _page(words: Any) -> Page:
    has_clues = isinstance(words, Mapping) and "words" not in words and all(isinstance(v, str) for v in words.values())
    page = dict(words) if isinstance(words, Mapping) and not has_clues else {"words": words}
    if "words" not in page:
        raise WordlabError("A puzzle's dict needs its words, as in {'words': ['cat', 'dog'], 'rows': 8}.")
    return _checked(page)


def _checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options that `generate` knows, in a form that can be used twice."""
    known = [name for name in OPTIONS if name != "threads"]
    return {
        _checks.one_of("Each option", name, known): list(value) if isinstance(value, Iterator) else value
        for name, value in options.items()
    }


def _label(number: int, page: Page) -> str:
    return f"Puzzle {number}" + (f" ({page['title']})" if "title" in page else "")


def _make(options: dict[str, Any], task: tuple[int, Page]) -> tuple[Puzzle, list[str]]:
    with labelled(_label(*task)) as messages:
        return generate(**options | task[1], threads=1), messages


def _warn_once(tasks: list[tuple[int, Page]], said: list[list[str]]) -> None:
    """Give each different warning once, with the puzzles that it is about."""
    labels = defaultdict[str, list[str]](list)
    for task, messages in zip(tasks, said, strict=True):
        for message in messages:
            labels[message.removeprefix(f"{_label(*task)}: ")].append(_label(*task))
    for message, named in labels.items():
        warn(f"{_checks.listed(named, 3)}: {message}")
