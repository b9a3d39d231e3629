"""Make a word search."""

from __future__ import annotations

import inspect
import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import GaveUpError, ImpossibleError, WordlabError, warn
from wordlab.grids._board.lines import NAMES, chosen_directions
from wordlab.grids._wordsearch.building import NO_ROOM, Request, Style, mirrored
from wordlab.grids._wordsearch.care import care_for, languages_of
from wordlab.grids._wordsearch.difficulty import Weights, as_weights
from wordlab.grids._wordsearch.entries import MAX_WORDS, grid_form, prepare
from wordlab.grids._wordsearch.packing.coding import Word, nestings
from wordlab.grids._wordsearch.packing.filler import FILLERS, script_of
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.record import WORD_LISTS
from wordlab.grids._wordsearch.shapes import DEFAULT_SIDE, SHAPES, as_mask
from wordlab.grids._wordsearch.sizing import Maker, as_target, is_near
from wordlab.grids._wordsearch.word_lists import WordList, as_word_list
from wordlab.words import AUDIENCES, Lexicon
from wordlab.words._labels.audience import vouch
from wordlab.words._lexicon import as_lexicon
from wordlab.words._text import is_right_to_left, letters

ANSWER_MODES = ("spread", "leftover")
_POOL_SIZE = 300
# Directions by the script's reading order, as they are where that runs to the right.
_BY_SCRIPT = {"across": ("right",), "forwards": ("right", "down", "down-right", "up-right")}


def generate(
    words: str | Iterable[str] | Mapping[str, str],
    rows: int | str | None = None,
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
    snake: bool = False,
    word_list: str | None = None,
    lower_case: bool = False,
    digits: bool = False,
    audience: str = "family",
) -> Puzzle:
    """A word search in which each word appears once, and no unfit word appears by chance.

    A word that is left out is in ``puzzle.unplaced``, and a warning names a size that would take them all.
    With `strict` that is an error, as it always is where a leftover answer misses.

    Parameters
    ----------
    words : list of str, text, or dict from word to clue
        Words and phrases. Spaces and punctuation stay in the list, and are left out of the grid.
    rows, cols : int, optional
        Up to 200. The default is 12 by 12, or a drawn shape's own size. One alone keeps the shape's proportions.
        ``rows="auto"`` is 12, or more where the words or the difficulty need it.
    answer : str, optional
        A word or message to hide; see `answer_mode`.
    attempts : int
        The most rounds of packing. It stops at the first complete puzzle, and otherwise keeps the most words.
    seed : int or None
        The same seed gives the same puzzle on any number of threads. None draws one.
    shape : str, path or 2-D array, optional
        One of `SHAPES`; text with # for a cell and a full stop or a space outside; or an image, dark inside.
    smallest : bool
        Use the smallest size at which a short search places every word.
    directions : list of str or dict, optional
        The `DIRECTIONS` to use, or a weight for each. Others are never used. The default is all eight alike.
        "across" is the way that the script reads, and "forwards" adds down and the two diagonals that lean that way.
    filler : {"uniform", "frequencies", "words", "decoys"}, optional
        The other cells: any letter alike, the language's frequencies (the default), the words' own letters,
        or those with near misses of the words.
    difficulty : {"easy", "medium", "hard", "expert"} or number, optional
        A level or a score to aim at, by whichever of `directions` and `filler` you leave open. ``puzzle.level`` is
        what was reached, and a miss draws a warning. Placing every word comes first.
    weights : dict, optional
        Changes to the weights that ``puzzle.rate()`` shows.
    answer_mode : {"spread", "leftover"}
        "spread" reserves evenly spaced cells. "leftover" packs the words so that the unused cells alone spell it.
    mark_answer : bool, optional
        Whether the puzzle shows the answer's cells. By default it does where they are spread.
    pool : list of str or Lexicon, optional
        More words that a leftover answer may draw on to use up cells.
    accents : bool
        False puts é in the grid as e. A language keeps its own letters, such as ñ, and German spells ü out.
    language : str, optional
        Chooses the unfit words and the frequencies. The default is the lexicon's, or is guessed from the words.
    lexicon : Lexicon, optional
        Gives your own blocked words and frequencies.
    snake : bool
        Whether the words wind along touching cells, in up to 50 by 50. They share no cell, and if their letters add up
        to the cells, they tile the grid. `directions` then limits each step.
    word_list : {"words", "clues", "count"}, optional
        What a player is shown. The default is the clues if `words` is a dict, and else the words.
    digits : bool
        Let entries such as R2D2 or 1066 into the grid.
    audience : {"family", "general", "any"}
        Whom the grid must suit, and the words that are drawn from the `pool`. Your own words are always kept.

    Examples
    --------
    >>> puzzle = generate(["Hello", "World", "Ice cream"], rows=10, cols=10, answer="secret")
    >>> puzzle.words, puzzle.answer_cells[:2]
    ({'hello': 'Hello', 'icecream': 'Ice cream', 'world': 'World'}, ((0, 0), (1, 6)))
    """
    given, seed = as_word_list("words", words), _checks.seed(seed)
    if not 0 < len(given) <= MAX_WORDS:
        raise WordlabError(f"A word search takes from 1 to {MAX_WORDS:,} words, not {len(given):,}. Change the list.")
    switches = {"accents": accents, "smallest": smallest, "strict": strict, "snake": snake, "lower_case": lower_case}
    for name, value in [*switches.items(), ("digits", digits)]:
        _checks.flag(name, value)
    _checks.one_of("audience", audience, AUDIENCES)
    leftover = _checks.one_of("answer_mode", answer_mode, ANSWER_MODES) == "leftover"
    languages = languages_of(given, language, None if lexicon is None else as_lexicon(lexicon))
    language = languages.letters
    hidden = _hidden(answer, leftover, pool, language, accents, digits)
    entries = prepare(given, language, accents, digits, given.clues)
    if not entries.listed:
        raise WordlabError(f"No entry can go in a grid: {_reasons(entries.refused)}.")
    shown = _word_list(word_list or ("clues" if isinstance(words, Mapping) else "words"), given)
    text = "".join([*entries.listed, *hidden])
    attempts = _checks.whole_number("attempts", attempts, 1)
    settings: dict[str, Any] = {"seed": seed, "answer_mode": answer_mode, "weights": as_weights(weights)}
    settings |= {"word_list": shown} if shown != "words" else {}
    settings |= {"lower_case": True} if lower_case else {}
    settings |= {} if accents else {"accents": False}
    settings["asked"] = _asked(
        shape=shape if isinstance(shape, str) and shape in SHAPES else None,
        directions=directions if isinstance(directions, str) else None,
        difficulty=difficulty if isinstance(difficulty, str | None) else as_target(difficulty),
        filler=filler,
        smallest=bool(smallest),
        attempts=attempts,
        digits=bool(digits),
        audience=audience,
        pool=None if pool is None else True,
    )
    care, leftwards = care_for(text, languages, lexicon, audience, snake, accents), is_right_to_left(text)
    request = Request(
        entries, {}, hidden, leftover, care, language, lexicon, accents, snake, leftwards, seed, threads, settings
    )
    if pool is not None:
        request = request._replace(pool=_pool(pool, request, languages.readers, audience))

    fixed: dict[str, Any] = {} if directions is None else {"weights": _direction_weights(directions, leftwards)}
    fixed |= {} if filler is None else {"filler": _checks.one_of("filler", filler, FILLERS)}
    plain = Style([1.0] * 8, "frequencies", 0.5)._replace(**fixed)
    maker = Maker(request, as_mask(shape), plain, fixed, difficulty, attempts)
    puzzle = _sized(maker, rows, cols, smallest)

    puzzle = replace(
        puzzle,
        notes=(*puzzle.notes, *["The hidden answer is a blocked word."] * (hidden in care.blocked)),
        title=given.title if given.title and title == Puzzle.title else _checks.instance("title", title, str, "'Pets'"),
        answer=answer.strip() if answer and hidden else None,
        mark_answer=not leftover if mark_answer is None else _checks.flag("mark_answer", mark_answer),
    )
    _report(puzzle, maker, strict)
    return puzzle


OPTIONS = inspect.signature(generate).parameters


def _asked(**options: Any) -> dict[str, Any]:
    """Those options that are not the default. The grid does not show them, and a reopened puzzle needs them."""
    return {name: value for name, value in options.items() if value != OPTIONS[name].default}


def _sized(maker: Maker, rows: Any, cols: int | None, smallest: bool) -> Puzzle:
    is_auto = isinstance(rows, str) and rows == "auto"
    if (smallest and rows is not None) or ((smallest or is_auto) and cols is not None):
        raise WordlabError(
            "The size is chosen for you with `smallest=True` or `rows='auto'`. Leave out any other size."
        )
    if is_auto:
        return maker.fit(DEFAULT_SIDE, 0.8)
    if smallest:  # only a few words can have much more than a letter for each cell
        return maker.fit(1, 3 if len(maker.request.entries.listed) < 20 else 1.4)
    cells = maker.mask(rows, cols)
    if max(cells.shape) > maker.max_side:
        raise WordlabError(f"Words can snake in up to {maker.max_side} rows and columns. Use a smaller grid.")
    return maker.make(cells)


def _word_list(kind: str, given: WordList) -> str:
    if len(given.themes) > 1:
        warn(
            f"The list has {len(given.themes):,} themes, which all go into this one puzzle. For a puzzle on each, use "
            "the command 'wordlab book', the BookMaker panel or grids.generate_book."
        )
    if _checks.one_of("word_list", kind, WORD_LISTS) == "clues":
        if not given.clues:
            raise WordlabError(
                "There are no clues. Write each after its word and a colon, or give a file with a column named Clue."
            )
        if bare := [text for text in given if text not in given.clues]:
            warn(f"There is no clue for {listed(bare)}, so the list gives the word itself.")
    return kind


def _hidden(answer: str | None, leftover: bool, pool: object, language: str, accents: bool, digits: bool) -> Word:
    text = "" if answer is None else _checks.instance("answer", answer, str, "'secret'").strip()
    hidden = grid_form(text, language, accents)
    if (not digits and any(map(str.isdigit, text))) or (text and not hidden[:1].isalnum()):
        raise WordlabError(f"The answer {brief(text)} must be made of letters. Spell any number out.")
    if leftover and not hidden:
        raise WordlabError("`answer_mode='leftover'` needs a message. Give it as `answer=`.")
    if pool is not None and not leftover:
        raise WordlabError("`pool=` fills the cells around a leftover answer. `Pass answer_mode='leftover'` too.")
    return tuple(letters(hidden, language))


def _pool(pool: str | Iterable[str], request: Request, readers: str, audience: str) -> dict[str, str]:
    """A sample of the pool, without a word that is unfit, holds an unfit one or nests with another."""
    language, unfit = request.language, request.care.unfit
    words = [tuple(letters(word, language)) for word in request.entries.listed]
    vouch(readers, audience)
    judge = Lexicon(["a"], readers) if request.lexicon is None else request.lexicon
    if isinstance(pool, Lexicon):
        judge, pool = pool, pool.filter(length=range(4, 10), blocked=False)
    rng, script = random.Random(request.seed), script_of("".join(request.entries.listed))
    sample = sorted(as_word_list("pool", pool), key=lambda _: rng.random())[: 2 * _POOL_SIZE]
    sample = [text for text in sample if all(judge.suits(part, audience) for part in text.split())]
    texts = prepare(sample, language, request.accents).listed
    extra = {tuple(letters(word, language)): word for word in texts if script_of(word) == script}
    barred = {*words, *unfit, *(outer for _, outer in nestings([*words, *extra, *unfit], extra))}
    barred.update(inner for inner, _ in nestings(extra, words))
    kept = [word for cells, word in extra.items() if cells not in barred]
    return {word: texts[word] for word in kept[:_POOL_SIZE]}


def _direction_weights(directions: Any, leftwards: bool) -> list[float]:
    """As `Style` has them."""
    if hasattr(directions, "items"):
        given = {_checks.one_of("Each direction", k, NAMES): _checks.real_number(k, v) for k, v in directions.items()}
        if min(given.values(), default=0) < 0 or not 0 < sum(given.values()) < float("inf"):
            raise WordlabError("The weights in `directions=` must be 0 or more, and not all 0. Change them.")
        weights = [given.get(name, 0.0) for name in NAMES]
        return mirrored(weights) if leftwards else weights
    names = _checks.word_list("directions", directions)
    by_script = {way for name, ways in _BY_SCRIPT.items() if name in names for way in ways}
    others = [name for name in names if name not in tuple(_BY_SCRIPT)]
    chosen = chosen_directions(others) if others or not by_script else []
    weights = [float(way in chosen) for way in range(8)]
    weights = mirrored(weights) if leftwards else weights
    return [1.0 if name in by_script else weight for name, weight in zip(NAMES, weights, strict=True)]


def _reasons(unplaced: Mapping[str, str]) -> str:
    by_reason: dict[str, list[str]] = {}
    for word, reason in unplaced.items():
        by_reason.setdefault(reason, []).append(word)
    return "; ".join(f"{listed(words, 10)} ({reason})" for reason, words in list(by_reason.items())[:10])


def _report(puzzle: Puzzle, maker: Maker, strict: bool) -> None:
    if puzzle.unplaced:
        message = f"{counted(len(puzzle.unplaced), 'word')} left out: {_reasons(puzzle.unplaced)}."
        if not maker.is_complete(puzzle) and not maker.request.leftover:
            larger = next(maker.sizes(min(puzzle.grid.shape) + 1, 1), None)
            every = "every word that lacks room" if maker.request.entries.refused else "them all"
            if larger is None:
                message += " No size takes them all, so split the list."
            else:
                message += f" A grid of {larger.shape[0]} by {larger.shape[1]} would take {every}."
        if strict:
            raise (GaveUpError if set(puzzle.unplaced.values()) == {NO_ROOM} else ImpossibleError)(message)
        warn(message)
    if maker.difficulty is not None and not is_near(puzzle.difficulty, maker.difficulty):
        warn(
            f"The puzzle is {puzzle.level} at {puzzle.difficulty:.0f}, not {maker.difficulty}. "
            "Change the size, or leave `directions=` and `filler=` open."
        )
