"""Make many word searches at once."""

from __future__ import annotations

import inspect
import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._runtime.work import in_bulk, labelled, pass_on
from wordlab.grids._wordsearch.entries import split_entries
from wordlab.grids._wordsearch.generate import generate
from wordlab.grids._wordsearch.puzzle import Puzzle

if TYPE_CHECKING:
    from distributed import Client


def generate_book(
    word_lists: Mapping[str, Any] | Iterable[Any],
    *,
    seed: int | None = 0,
    threads: int | None = None,
    client: Client | None = None,
    **options: Any,
) -> list[Puzzle]:
    """A word search for each list of words, ready for `plots.save_book`.

    Parameters
    ----------
    word_lists : list, or dict from title to list
        Each is words as `generate` takes them, or a dict of words and other options for that puzzle alone.
    seed : int or None
        Each puzzle's own seed follows from this and its place in the book, and is in its ``settings``.
    threads : int, optional
    client : dask.distributed.Client, optional
        Do the work on its workers. The puzzles are the same.
    **options
        As in `generate`, for every puzzle.

    Returns
    -------
    list of Puzzle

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
    if isinstance(word_lists, Mapping):
        pages = [{"title": title} | _page(words) for title, words in word_lists.items()]
    else:
        given = _checks.several("word_lists", word_lists)
        if any(isinstance(words, str) and len(split_entries("words", words)) == 1 for words in given):
            raise WordlabError("word_lists takes a list of words for each puzzle, such as [['cat', 'dog'], ['oak']].")
        pages = [_page(words) for words in given]
    if not pages:
        raise WordlabError("word_lists is empty. Give a list of words for each puzzle.")
    rng = random.Random(_checks.seed(seed))
    tasks = [(number, {"seed": int(rng.random() * 2**31)} | page) for number, page in enumerate(pages, 1)]
    job = partial(_make, _checked(options))
    return [pass_on(made) for made in in_bulk(job, tasks, "Making puzzles", threads, client)]


def _page(words: Any) -> dict[str, Any]:
    page = dict(words) if isinstance(words, Mapping) else {"words": words}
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
