"""Make a word search."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.grids._board.lines import NAMES, chosen_directions
from wordlab.grids._wordsearch.building import NO_ROOM, Request, build
from wordlab.grids._wordsearch.difficulty import Style, Weights, as_target, as_weights, score, style_at
from wordlab.grids._wordsearch.entries import MAX_WORDS, grid_form, prepare, split_entries
from wordlab.grids._wordsearch.filler import FILLERS, guess_language, script_of
from wordlab.grids._wordsearch.packing import nestings
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.shapes import MAX_SIDE, Mask, as_mask
from wordlab.words import Lexicon, _bundled
from wordlab.words._text import language_code, letters

ANSWER_MODES = ("spread", "leftover")
_POOL_SIZE = 300
_TRIAL_ATTEMPTS = 40  # for a size or a setting that is only being tried
_AIMS = 8


def generate(
    words: str | Iterable[str],
    rows: int | None = None,
    cols: int | None = None,
    answer: str | None = None,
    attempts: int = 1000,
    seed: int | None = 0,
    *,
    title: str = "Word search",
    shape: Any = None,
    smallest: bool = False,
    directions: str | Iterable[str] | Mapping[str, float] | None = None,
    filler: str | None = None,
    difficulty: str | float | None = None,
    weights: Weights = None,
    answer_mode: str = "spread",
    mark_answer: bool | None = None,
    pool: str | Iterable[str] | None = None,
    accents: bool = True,
    language: str | None = None,
    lexicon: Lexicon | None = None,
    strict: bool = False,
    threads: int | None = None,
) -> Puzzle:
    """A word search in which each word stands once and no blocked word stands at all.

    A word that is left out is named in a warning and in ``puzzle.unplaced``.

    Parameters
    ----------
    words : list of str, or text
        Words and phrases. Spaces and punctuation stay in the list, and are left out of the grid.
    rows, cols : int, optional
        Up to 200. The default is 12 by 12, or a drawn shape's own size. One alone keeps the shape's proportions.
    answer : str, optional
        A word or message to hide; see `answer_mode`.
    attempts : int
        The most rounds of packing. It stops at the first complete puzzle, and otherwise keeps the most words.
    seed : int or None
        The same seed gives the same puzzle on any number of threads. None draws one.
    title : str
    shape : str, path or 2-D array, optional
        One of `SHAPES`; text with # for a cell and a full stop or a space outside; or an image, dark inside.
    smallest : bool
        Use the smallest size at which a short search places every word.
    directions : list of str or dict, optional
        The `DIRECTIONS` to use, or a weight for each. Others are never used. The default is all eight alike.
    filler : {"uniform", "frequencies", "words", "decoys"}, optional
        The other cells: any letter alike, the language's frequencies (the default), the words' own letters,
        or those with near misses of the words.
    difficulty : {"easy", "medium", "hard", "expert"} or number, optional
        A level or a score to aim at, by whichever of `directions` and `filler` you leave open. ``puzzle.level`` is
        what was reached, and a miss draws a warning. Placing every word comes first.
    weights : dict, optional
        Changes to `DIFFICULTY_WEIGHTS`.
    answer_mode : {"spread", "leftover"}
        "spread" reserves evenly spaced cells. "leftover" packs the words so that the unused cells alone spell it.
    mark_answer : bool, optional
        Whether the puzzle shows the answer's cells. By default it does where they are spread.
    pool : list of str or Lexicon, optional
        More words that a leftover answer may draw on to use up cells.
    accents : bool
        False folds é to e in the grid.
    language : str, optional
        Chooses the blocked words and the frequencies. The default is the lexicon's, or goes by the words' script.
    lexicon : Lexicon, optional
        Gives your own blocked words and frequencies.
    strict : bool
        Raise an error in place of leaving a word out.
    threads : int, optional

    Returns
    -------
    Puzzle

    Raises
    ------
    WordlabError
        If no entry can go in a grid, or an option is out of range.
    ImpossibleError, GaveUpError
        If a leftover answer misses, saying by how many cells; or, with `strict`, if a word is left out.

    Examples
    --------
    >>> puzzle = generate(["Hello", "World", "Ice cream"], rows=10, cols=10, answer="secret")
    >>> puzzle.words, puzzle.answer_cells[:2]
    ({'hello': 'Hello', 'icecream': 'Ice cream', 'world': 'World'}, ((0, 0), (1, 6)))
    """
    entries = split_entries("words", words)
    if not 0 < len(entries) <= MAX_WORDS:
        raise WordlabError(f"A word search takes from 1 to {MAX_WORDS:,} words, not {len(entries):,}. Change the list.")
    seed = _checks.seed(seed)
    attempts, accents = _checks.whole_number("attempts", attempts, 1), _checks.flag("accents", accents)
    leftover = _checks.one_of("answer_mode", answer_mode, ANSWER_MODES) == "leftover"
    language = _language(language, lexicon, entries)
    hidden = _hidden(answer, leftover, pool, language, accents)
    prepared = prepare(entries, language, accents)
    if not prepared.listed:
        raise WordlabError(f"No entry can go in a grid: {_reasons(prepared.refused)}.")
    blocked = _blocked(language, lexicon, accents)
    extra = {} if pool is None else _pool(pool, prepared.listed, blocked, language, accents, seed)
    request = Request(prepared, extra, hidden, leftover, blocked, language, lexicon, accents, seed, threads)

    mix = None if directions is None else _direction_weights(directions)
    plain = Style(mix or [1.0] * 8, _checks.one_of("filler", "frequencies" if filler is None else filler, FILLERS), 0.5)
    mask = as_mask(shape)
    if _checks.flag("smallest", smallest) and (rows, cols) != (None, None):
        raise WordlabError("`smallest=True` chooses the size. Leave out `rows=` and `cols=`.")
    cells = _smallest(request, mask, plain, attempts) if smallest else mask(rows, cols)
    weights = as_weights(weights)
    if difficulty is None:
        puzzle = build(request, cells, plain, attempts)
    else:
        fixed = {"weights": mix, "filler": filler}
        puzzle = _aim(request, cells, plain, {k: v for k, v in fixed.items() if v}, difficulty, weights, attempts)

    puzzle = replace(
        puzzle,
        notes=(*puzzle.notes, *["The hidden answer is a blocked word."] * (hidden in blocked)),
        title=_checks.instance("title", title, str, "'Animals'"),
        answer=answer.strip() if answer and hidden else None,
        mark_answer=not leftover if mark_answer is None else _checks.flag("mark_answer", mark_answer),
        settings={**puzzle.settings, "seed": seed, "answer_mode": answer_mode, "weights": weights},
    )
    _report(puzzle, difficulty, _checks.flag("strict", strict))
    return puzzle


def _language(language: str | None, lexicon: Lexicon | None, entries: list[str]) -> str:
    if lexicon is not None:
        _checks.instance("lexicon", lexicon, Lexicon, "Lexicon.default().edit(block=...)")
    if language is None and lexicon is not None and lexicon.language != "en":
        return lexicon.language
    return language_code(language) if language else guess_language(entries)


def _blocked(language: str, lexicon: Lexicon | None, accents: bool) -> frozenset[str]:
    """The lexicon's blocked words, the language's, and those of English and Russian, which many more can read."""
    own, covered = (frozenset[str](), None) if lexicon is None else (lexicon._blocked_words(), lexicon.language)
    if not (own if covered == language else _bundled.blocked(language)):
        warn(f"No words are blocked for the language {language!r}, so proofread the grid, or block some in `lexicon=`.")
    blocked = own.union(*(_bundled.blocked(code) for code in {language, "en", "ru"} - {covered}))
    return blocked if accents else frozenset(grid_form(word, language, accents) for word in blocked)


def _hidden(answer: str | None, leftover: bool, pool: object, language: str, accents: bool) -> str:
    text = "" if answer is None else _checks.instance("answer", answer, str, "'secret'").strip()
    hidden = grid_form(text, language, accents)
    if any(map(str.isdigit, text)) or (text and not hidden[:1].isalpha()):
        raise WordlabError(f"The answer {brief(text)} must be made of letters. Spell any number out.")
    if leftover and not hidden:
        raise WordlabError("`answer_mode='leftover'` needs a message. Give it as `answer=`.")
    if pool is not None and not leftover:
        raise WordlabError("`pool=` fills the cells around a leftover answer. `Pass answer_mode='leftover'` too.")
    return hidden


def _pool(
    pool: str | Iterable[str],
    words: Mapping[str, str],
    blocked: frozenset[str],
    language: str,
    accents: bool,
    seed: int,
) -> dict[str, str]:
    """A sample of the pool, without a word that holds a blocked one or nests with another."""

    if isinstance(pool, Lexicon):
        pool = pool.filter(length=range(4, 10), blocked=False)
    entries = split_entries("pool", pool)
    rng = random.Random(seed)
    sample = sorted(entries, key=lambda _: rng.random())[: 2 * _POOL_SIZE]
    script = script_of("".join(words))
    extra = {
        word: text for word, text in prepare(sample, language, accents).listed.items() if script_of(word) == script
    }
    unfit = {*words, *blocked, *(outer for _, outer in nestings([*words, *extra, *blocked], extra))}
    unfit.update(inner for inner, _ in nestings(extra, words))
    return dict([(word, text) for word, text in extra.items() if word not in unfit][:_POOL_SIZE])


def _direction_weights(directions: Any) -> list[float]:
    if not hasattr(directions, "items"):
        chosen = chosen_directions(directions)
        return [float(way in chosen) for way in range(8)]
    given = {_checks.one_of("Each direction", k, NAMES): _checks.real_number(k, v) for k, v in directions.items()}
    if min(given.values(), default=0) < 0 or not 0 < sum(given.values()) < float("inf"):
        raise WordlabError("The weights in `directions=` must be 0 or more, and not all 0. Change them.")
    return [given.get(name, 0.0) for name in NAMES]


def _smallest(request: Request, mask: Mask, style: Style, attempts: int) -> Any:
    """The first size, upwards, at which every word is placed."""
    least = sum(len(letters(word)) for word in request.entries.listed) / 3 + len(letters(request.hidden))
    for side in range(1, MAX_SIDE + 1):
        cells = mask(side, None)
        if cells.sum() >= least:
            try:
                if (
                    build(request, cells, style, min(attempts, _TRIAL_ATTEMPTS), hurry=True).unplaced
                    == request.entries.refused
                ):
                    return cells
            except (ImpossibleError, GaveUpError):
                if request.leftover and cells.sum() > 3 * least:
                    raise ImpossibleError(
                        "At no size do the words leave just the answer's cells. Give a `pool=`, or `rows=` and `cols=`."
                    ) from None
    raise ImpossibleError(f"The words do not fit this shape at {MAX_SIDE} rows. Use fewer or shorter words.")


def _aim(
    request: Request,
    cells: Any,
    plain: Style,
    fixed: dict[str, Any],
    difficulty: str | float,
    weights: Mapping[str, float],
    attempts: int,
) -> Puzzle:
    """Try styles from easy to hard, and keep the puzzle nearest the target among those with the most words."""
    target = as_target(difficulty)
    dial, found = min(1.0, max(0.0, (target - 18) / 60)), []
    for turn in range(1, _AIMS + 1):
        style = style_at(dial)._replace(**fixed)
        try:
            puzzle = build(request, cells, style, min(attempts, _TRIAL_ATTEMPTS), turn)
        except GaveUpError:
            dial += (0.6 - dial) / 2
            continue
        miss = score(puzzle._parts, weights) - target
        found.append((len(puzzle.unplaced), abs(miss), turn, puzzle))
        if NO_ROOM in puzzle.unplaced.values():
            dial += (0.6 - dial) / 2  # there all directions are open, which packs best
        elif abs(miss) <= 2:
            break
        else:
            dial = min(1.0, max(0.0, dial - miss / 70))
    if not found or min(found)[3].unplaced != request.entries.refused:
        puzzle = build(request, cells, plain, attempts)
        found.append((len(puzzle.unplaced), abs(score(puzzle._parts, weights) - target), 0, puzzle))
    return min(found)[3]


def _reasons(unplaced: Mapping[str, str]) -> str:
    return listed([f"{word} ({reason})" for word, reason in unplaced.items()], 10)


def _report(puzzle: Puzzle, difficulty: str | float | None, strict: bool) -> None:
    if puzzle.unplaced:
        message = f"{counted(len(puzzle.unplaced), 'word')} left out: {_reasons(puzzle.unplaced)}."
        if strict:
            raise (GaveUpError if set(puzzle.unplaced.values()) == {NO_ROOM} else ImpossibleError)(message)
        warn(message)
    if difficulty is not None:
        target = as_target(difficulty)
        if puzzle.level != difficulty and (isinstance(difficulty, str) or abs(puzzle.difficulty - target) > 5):
            warn(
                f"The puzzle is {puzzle.level} at {puzzle.difficulty:.0f}, not {difficulty}. "
                "Change the size, or leave `directions=` and `filler=` open."
            )
