"""Score a play that the user gives, or say why the game would refuse it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import fields
from itertools import groupby
from typing import Any

from wordlab._checks import brief
from wordlab._errors import ImpossibleError, UnknownWordError, WordlabError
from wordlab.racks._rules.alphabet import BANG, LETTER, MIRROR, PLUS, SIGNS, WILDCARD
from wordlab.racks._rules.modifiers import Modifiers
from wordlab.racks._rules.play import Play, score_play
from wordlab.racks._rules.request import Request, as_request, locate
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, Rack, RackLike, Tile, as_rack, as_tile, read_tile, tokens
from wordlab.racks._search.index import build
from wordlab.racks._search.search import search
from wordlab.words._lexicon import Lexicon, as_lexicon

_SPELLED = re.compile(rf"({LETTER}+)(?:\+({LETTER}+))?!*")


def score(
    play: str | Iterable[str | Tile],
    rack: RackLike | None = None,
    lexicon: Lexicon | None = None,
    modifiers: Modifiers = (),
    **options: Any,
) -> Play:
    """Score one play, with its breakdown. `modifiers` and the options, such as `bag`, are those of `solve`.

    The play is a word, such as "quiz", "cage+bird" or "cage!", to lay in its best arrangement. Or it is tiles with
    spaces between, to lay just so: "QU *(i) Z:golden". Brackets say what a wildcard plays, or an S under s-is-z.

    The default rack has just the tiles of the play. A play that the rack or the rules do not allow raises
    `ImpossibleError`. The spelling is checked only with a lexicon, and a word that it lacks raises `UnknownWordError`.

    Examples
    --------
    >>> print(score("peel", "E+5 E P L", modifiers=["second-tile", "double-letter"]))
    PEEL: (23 + 0) × 1.5 = 34
      P               3
      E+5             6 × 3 (second-tile)
      E               1
      L               1
    Sum of the tiles  23
    double-letter     × 1.5
    """
    request = as_request(modifiers, options, play if rack is None else rack)
    text = re.sub(r"\s*([+!])\s*", r"\1", request.alphabet.read(play)) if isinstance(play, str) else ""
    if _SPELLED.fullmatch(text):
        _check_words(text, lexicon, request)
        return _best_arrangement(text, as_rack(list(text) if rack is None else rack, request.alphabet), request)

    return _as_laid(play, rack, lexicon, request)


def _best_arrangement(text: str, rack: Rack, request: Request) -> Play:
    words = sorted(set(text.rstrip(BANG).split(PLUS)))
    if len(words) == 1 and PLUS in text:
        raise ImpossibleError("A + joins two different words. Change one of them.")
    for found in search(build(words, request.alphabet), rack, request, 4 * MAX_TILES):
        if found.word == text:
            return score_play(rack, found.positions, found.letters, request)
    if request != (plain := Request(request.modifiers, alphabet=request.alphabet)):
        _best_arrangement(text, rack, plain)
        names = ", ".join(f"`{one.name}=`" for one in fields(plain) if vars(plain)[one.name] != vars(request)[one.name])
        raise ImpossibleError(
            f"No arrangement of {brief(text.upper())} meets {names}. Loosen that, or change the play."
        )
    short = f" Each word needs {MIN_TILES} tiles of its own." * any(len(word) < 2 * MIN_TILES for word in words)
    raise ImpossibleError(f"The tiles {rack} cannot play {brief(text.upper())}.{short}")


def _as_laid(play: object, rack: RackLike | None, lexicon: Lexicon | None, request: Request) -> Play:
    alphabet = request.alphabet
    given = tokens(play, "A play", alphabet)
    laid = [read_tile(one, alphabet) if isinstance(one, str) else (as_tile(one, alphabet), None) for one in given]
    letters = _letters(laid, request)
    _check_words("".join(letters), lexicon, request)
    rack = as_rack([tile for tile, _ in laid] if rack is None else rack, alphabet)
    positions: dict[int, int] = {}
    first, musts = request.demanded(rack)
    # Of equal tiles, those that the round demands are the ones played.
    for slot in sorted(range(len(laid)), key=lambda slot: laid[slot][0] not in rack):
        tile, taken = laid[slot][0], set(positions.values())
        wanted = [at for at in [first, *sorted(musts)] if at is not None and at not in taken and rack[at] == tile]
        positions[slot] = wanted[0] if wanted else locate("The play", tile, rack, taken)
    scored = score_play(rack, [positions[slot] for slot in range(len(laid))], letters, request)
    if broken := _broken_option(scored, rack, request):
        raise ImpossibleError(f"{scored.word.upper()} does not meet `{broken}=`. Change the play, or leave that out.")
    return scored


def _letters(laid: list[tuple[Tile, str | None]], request: Request) -> list[str]:
    """What each tile plays."""
    letters: list[str] = []
    for tile, plays in laid:
        allowed = [tile.face]
        if tile.face == MIRROR:
            if not letters or letters[-1] in SIGNS:
                raise ImpossibleError("A mirror copies the letters on its left, and has none there. Move it.")
            allowed = [letters[-1]]
        elif tile.face == WILDCARD:
            if not plays or len(plays) > 1 or plays not in request.alphabet.letters:
                raise WordlabError("Say which letter each wildcard plays, as in 'QU *(i) Z', or give just the word.")
            allowed = [plays]
        elif tile.face in "sz" and "s-is-z" in request.rules:
            allowed += ["s", "z"]
        if plays and plays not in allowed:
            raise ImpossibleError(f"The tile {tile} cannot play {plays.upper()}. Take out the brackets.")
        letters.append(plays or allowed[0])

    match = _SPELLED.fullmatch("".join(letters))
    sizes = [len(list(run)) for is_word, run in groupby(letters, lambda one: one not in SIGNS) if is_word]
    if not match or min(sizes) < MIN_TILES or match[1] == match[2]:
        raise ImpossibleError(
            f"{brief(''.join(letters).upper())} is no play. A play is a word of {MIN_TILES} tiles or more, "
            "or two different ones with a + between, and any ! comes last."
        )
    return letters


def _check_words(text: str, lexicon: Lexicon | None, request: Request) -> None:
    for spelled in text.rstrip(BANG).split(PLUS):
        if spelled in request.without:
            raise UnknownWordError(f"{spelled!r} is struck out. Take it out of `without=` to score it.")
        if lexicon is None:
            continue
        word = spelled if spelled in as_lexicon(lexicon) else request.alphabet.with_final(spelled)
        stems = [word, word.removeprefix("re")] if "re-prefix" in request.rules else [word]
        known = [stem for stem in stems if stem in lexicon] or [lexicon._require(word)]
        if request.familiar_only and not any(map(lexicon.is_familiar, known)):
            raise UnknownWordError(f"{word!r} is not a familiar word. Leave out `familiar_only=` to score it.")
        if not request.allow_blocked and (lexicon.is_blocked(word) or all(map(lexicon.is_blocked, known))):
            raise UnknownWordError(f"{word!r} is blocked. Leave out `allow_blocked=` to score it.")


def _broken_option(play: Play, rack: Rack, request: Request) -> str | None:
    letters = request.alphabet.spell(play.word).replace(PLUS, "").rstrip(BANG)
    (first, musts), slot = request.demanded(rack), request.vowel_slot
    met = {
        "max_score": request.max_score is None or play.score <= request.max_score,
        "min_length": len(play.positions) >= request.min_length,
        "max_length": len(play.positions) <= request.max_length,
        "prefix": letters.startswith(request.prefix),
        "suffix": letters.endswith(request.suffix),
        "contains": request.contains in letters,
        "first_tile": first in (None, play.positions[0]),
        "must_play": musts <= set(play.positions),
        "vowel_slot": not slot or any(request.is_vowel(rack[at]) for at in play.positions[slot - 1 : slot]),
    }
    return next((name for name, holds in met.items() if not holds), None)
