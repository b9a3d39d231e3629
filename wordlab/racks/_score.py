"""Score a play that the user gives, or say why the game would refuse it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from wordlab._checks import brief
from wordlab._errors import ImpossibleError
from wordlab.racks._rules.alphabet import (
    BANG,
    PLUS,
)
from wordlab.racks._rules.modifiers import Modifiers
from wordlab.racks._rules.play import Play, score_play
from wordlab.racks._rules.referee import SPELLED, check_words, score_as_laid
from wordlab.racks._rules.request import Request, as_request
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, Rack, RackLike, Tile, as_rack
from wordlab.racks._search.index import build
from wordlab.racks._search.search import search
from wordlab.words import Lexicon


def score(
    play: str | Iterable[str | Tile],
    rack: RackLike | None = None,
    lexicon: Lexicon | None = None,
    modifiers: Modifiers = (),
    **options: Any,
) -> Play:
    """Score one play, with its breakdown.

    Parameters
    ----------
    play : str
        A word, such as "quiz", "cage+bird" or "cage!", to lay in its best arrangement. Or tiles with spaces between,
        to lay just so: "QU *(i) Z:golden". Brackets say what a wildcard plays, or an S under s-is-z.
    rack : str or Rack, optional
        The default has just the tiles of the play, so none is left unplayed.
    lexicon : Lexicon, optional
        Without one, the spelling is not checked.
    modifiers, **options
        As in `solve`, such as `bag`.

    Raises
    ------
    ImpossibleError
        If the rack or the rules do not allow the play.
    UnknownWordError
        If the lexicon lacks a word.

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
    if SPELLED.fullmatch(text):
        check_words(text, lexicon, request)
        return _best_arrangement(text, as_rack(list(text) if rack is None else rack, request.alphabet), request)

    return score_as_laid(play, rack, lexicon, request)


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
