"""Make many word searches at once."""

from __future__ import annotations

import inspect
import os
import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._files.source import FileLike
from wordlab._runtime.work import in_bulk, labelled, pass_on
from wordlab.grids._wordsearch.generate import generate
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.word_lists import WordList, as_word_list, read_words

if TYPE_CHECKING:
    from distributed import Client

_MOST_UNTHEMED = 100


def generate_book(
    word_lists: Mapping[str, Any] | Iterable[Any] | FileLike,
    *,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    copies: int = 1,
    **options: Any,
) -> list[Puzzle]:
    """A word search for each list of words, ready for `plots.save_book`.

    Parameters
    ----------
    word_lists : list, dict from title to list, or path
        Each list is words as `generate` takes them, or a dict of words and other options for that puzzle alone.
        A file, or what `read_words` read from one, has the columns Theme, Word and perhaps Clue. Its puzzles show
        the clues if there are any, and are 12 by 12 or as much larger as their words need.
    seed : int or None
        Each puzzle's own seed follows from this and its place in the book, and is in its ``settings``.
    client : dask.distributed.Client, optional
        Do the work on its workers. The puzzles are the same.
    copies : int
        How many different puzzles to make from each list.
    **options
        As in `generate`, for every puzzle. `difficulty` may also be a list, such as ``["easy", "medium", "hard"]``,
        which is spread evenly over the book. For a file, `column`, `encoding` and `sheet` are those of `read_words`.

    Raises
    ------
    WordlabError
        As in `generate`. The message names the puzzle.

    Examples
    --------
    >>> book = generate_book({"Pets": "cat dog mouse", "Trees": {"words": "oak ash elm", "rows": 6}}, rows=8)
    >>> [(puzzle.title, puzzle.grid.shape) for puzzle in book]
    [('Pets', (8, 8)), ('Trees', (6, 6))]
    """
    if isinstance(word_lists, str | os.PathLike) or hasattr(word_lists, "read"):
        reading = {name: options.pop(name, None) for name in ("column", "encoding", "sheet")}
        word_lists = read_words(word_lists, options.get("language") or "en", **reading)  # type: ignore[arg-type]
    if isinstance(word_lists, WordList):
        pages = _pages_of(word_lists, options)
    elif isinstance(word_lists, Mapping):
        pages = [{"title": title} | _page(words) for title, words in word_lists.items()]
    else:
        given = _checks.several("word_lists", word_lists)
        if any(isinstance(words, str) and len(as_word_list("words", words)) == 1 for words in given):
            raise WordlabError("word_lists takes a list of words for each puzzle, such as [['cat', 'dog'], ['oak']].")
        pages = [_page(words) for words in given]
    if not pages:
        raise WordlabError("word_lists is empty. Give a list of words for each puzzle.")
    pages = [page for page in pages for _ in range(_checks.whole_number("copies", copies, 1, 1000))]
    if isinstance(levels := options.get("difficulty"), list | tuple) and levels:
        pages = [{"difficulty": levels[at * len(levels) // len(pages)]} | page for at, page in enumerate(pages)]
    rng = random.Random(_checks.seed(seed))
    tasks = [(number, {"seed": int(rng.random() * 2**31)} | page) for number, page in enumerate(pages, 1)]
    job = partial(_make, _checked(options))
    book = [pass_on(made) for made in in_bulk(job, tasks, "Making puzzles", threads, client)]
    if copies > 1 and (same := len(book) - len({tuple(puzzle.paths.items()) for puzzle in book})):
        warn(f"{same} of the puzzles have the same key as another. Use a larger grid, or more directions.")
    return book


def _pages_of(sheet: WordList, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    has_size = any(options.get(name) for name in ("rows", "cols", "smallest"))
    if not sheet.themes and len(sheet) > _MOST_UNTHEMED and not has_size:
        raise WordlabError(
            f"The file has {len(sheet):,} words and no column named Theme to part them into puzzles. "
            "Add one, or give `rows=` to put them all in one grid."
        )
    pages = []
    for words in sheet.themes.values() or [sheet]:
        if len(words) == 1 and "," in words[0]:  # a theme's words, typed into one cell
            words = WordList(as_word_list("words", words[0]), words.title)
        shown = options.get("word_list") or "clues"
        page = {"words": words, "word_list": shown if words.clues or shown != "clues" else "words"}
        pages.append(page if has_size else page | {"rows": "auto"})
    return pages


def _page(words: Any) -> dict[str, Any]:
    has_clues = isinstance(words, Mapping) and "words" not in words and all(isinstance(v, str) for v in words.values())
    page = dict(words) if isinstance(words, Mapping) and not has_clues else {"words": words}
    if "words" not in page:
        raise WordlabError("A puzzle's dict needs its words, as in {'words': ['cat', 'dog'], 'rows': 8}.")
    return _checked(page)


def _checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options that `generate` knows, in a form that can be used twice."""
    known = [name for name in inspect.signature(generate).parameters if name != "threads"]
    return {
        _checks.one_of("Each option", name, known): list(value) if isinstance(value, Iterator) else value
        for name, value in options.items()
    }


def _make(options: dict[str, Any], task: tuple[int, dict[str, Any]]) -> tuple[Puzzle, list[str]]:
    number, page = task
    with labelled(f"Puzzle {number}" + (f" ({page['title']})" if "title" in page else "")) as messages:
        return generate(**options | page, threads=1), messages
