"""The best plays of a rack, and the best swaps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from wordlab import _checks
from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab.racks._rules.bag import BagLike, as_bag
from wordlab.racks._rules.modifiers import Modifiers
from wordlab.racks._rules.play import Play, score_play
from wordlab.racks._rules.request import Request, as_request
from wordlab.racks._rules.tiles import Rack, RackLike, Tile, as_rack, written
from wordlab.racks._search.index import words_for
from wordlab.racks._search.search import Found, search
from wordlab.words._lexicon import Lexicon, as_lexicon

if TYPE_CHECKING:
    import pandas as pd

MAX_PLAYS = 1_000_000


def solve(
    tiles: RackLike,
    lexicon: Lexicon,
    top: int | None = 5,
    modifiers: Modifiers = (),
    max_score: int | None = None,
    *,
    min_length: int | None = None,
    max_length: int | None = None,
    prefix: str = "",
    suffix: str = "",
    contains: str = "",
    familiar_only: bool = False,
    allow_blocked: bool = True,
    emerald: str = "mean",
    first_tile: str | Tile | None = None,
    must_play: str | Iterable[str | Tile] = (),
    vowel_slot: int | None = None,
    zero_vowels: bool = False,
    types_off: bool = False,
    bag: BagLike = None,
    without: str | Iterable[str] = (),
) -> pd.DataFrame:
    """The best plays, exactly: one row for each spelled play, in its best arrangement.

    Plays of equal score are in alphabetical order. It raises `GaveUpError` if one word has too many arrangements to be
    sure of the best.

    Parameters
    ----------
    tiles : str or Rack
        Up to 20: "ETAOIN*", or with spaces "QU ING E+5 S:golden *". Write a locked tile as "E:locked".
    top : int or None
        How many plays. None gives them all.
    modifiers : list of str or Modifier
        Such as ``["no-e", "ends-bonus:ing"]``; see `modifiers`. One that is given twice acts twice.
    max_score : int, optional
        Each play in its best arrangement that scores no more than this.
    min_length, max_length : int, optional
        In tiles.
    prefix, suffix, contains : str
        Letters that the play must have. Two joined words are read as one.
    familiar_only, allow_blocked : bool
        Which of the lexicon's words to use. Blocked ones are offensive: leave them out of what you show to players.
    emerald : {"mean", "worst", "best"}
        Whether an emerald tile counts twice, once or five times.
    first_tile, must_play : str, optional
        For a special round: the tile of the rack that must come first, and those that must be played.
    vowel_slot : int, optional
        For a special round: the slot, from 1, that must hold a vowel tile.
    zero_vowels, types_off : bool
        For a special round: vowel tiles score nothing; no tile has a type.
    bag : Bag, optional
        Its letters and their values are used in place of the English ones. Its counts do not limit the rack.
    without : list of str
        Words to leave out, such as those that the game has refused.

    Returns
    -------
    DataFrame
        word, with any + and ! in it; score; length in tiles; tiles, as `score` reads them; and their positions
        in the rack, from 0.

    Examples
    --------
    >>> solve("QU ING E A T S *", Lexicon.default(), top=3, modifiers=["no-e"])[["word", "score", "tiles"]]
            word  score              tiles
    0  squatting     62  S QU A T *(t) ING
    1   quashing     50    QU A S *(h) ING
    2   squaring     50    S QU A *(r) ING
    """
    options = dict(locals())
    for name in ("tiles", "lexicon", "top", "modifiers"):
        del options[name]
    request = as_request(modifiers, options, tiles)
    return _table(_best(as_rack(tiles, request.alphabet), lexicon, request, top))


def plays(
    tiles: RackLike, lexicon: Lexicon, top: int | None = 5, modifiers: Modifiers = (), **options: Any
) -> list[Play]:
    """The plays of `solve`, with the same options, each with the breakdown of its score.

    Examples
    --------
    >>> plays("BREAD", Lexicon(["bread", "bead"]))
    [<Play BREAD: 8 + 5 = 13>, <Play BEAD: 7 + 0 = 7>]
    """
    request = as_request(modifiers, options, tiles)
    rack = as_rack(tiles, request.alphabet)
    found = _best(rack, lexicon, request, top)
    return [replace(score_play(rack, one.positions, one.letters, request), word=one.word) for one in found]


def swaps(
    tiles: RackLike, lexicon: Lexicon, top: int = 5, modifiers: Modifiers = (), *, to: str = "any", **options: Any
) -> pd.DataFrame:
    """Advice for the swap upgrade: the best plays that one swap allows, of those that beat the rack as it is.

    The new tile may be what `to` says: "vowel", "consonant", "any", or some letters, such as "qxz". With a `bag`, only
    letters of which it has a tile are offered. The other options are those of `solve`.

    Before the columns of `solve` come swap, the tile to give up; its position; the new letter; and the gain over the
    best play without a swap. The table is empty if no swap helps.

    Examples
    --------
    >>> swaps("JAZVZX", Lexicon(["jazz", "jazzy"]), to="consonant")[["swap", "letter", "gain", "word"]]
      swap letter  gain   word
    0    X      y     9  jazzy
    """
    request = as_request(modifiers, options, tiles)
    rack, letters = as_rack(tiles, request.alphabet), _swap_letters(to, request)
    if options.get("bag") is not None:
        stocked = {tile.face for tile in as_bag(options["bag"])._counts}
        letters = "".join(letter for letter in letters if letter in stocked)
    before = _best(rack, lexicon, request, 1)
    bar = before[0].score if before else 0
    found = _best(rack, lexicon, request, top, bar + bool(before), letters) if letters else []
    slots = [(play, play.swapped or 0) for play in found]
    return _table(
        found,
        swap=np.array([str(rack[play.positions[slot]]) for play, slot in slots], str),
        position=np.array([play.positions[slot] for play, slot in slots], np.int64),
        letter=np.array([play.tiles[slot].face for play, slot in slots], str),
        gain=np.array([play.score - bar for play in found], np.int64),
    )


def _swap_letters(to: object, request: Request) -> str:
    text, letters = request.alphabet.read(to) if isinstance(to, str) else "", request.alphabet.letters
    consonants = "".join(letter for letter in letters if letter not in request.vowels)
    named = {"any": letters, "all": letters, "vowel": request.vowels, "consonant": consonants}
    if text.removesuffix("s") in named:
        return named[text.removesuffix("s")]
    hint = _checks.did_you_mean(text, named) if len(text) > 3 else ""
    if hint or text in ("", "cons", "none") or len(set(text)) < len(text) or not set(text) <= set(letters):
        raise WordlabError(f"`to` must be 'vowel', 'consonant', 'any' or letters such as 'qxz', not {brief(to)}.{hint}")
    return "".join(sorted(set(text)))


def _best(
    rack: Rack, lexicon: Lexicon, request: Request, top: int | None, least: int = 0, swaps: str = ""
) -> list[Found]:
    wanted = MAX_PLAYS + 1 if top is None else min(_checks.whole_number("top", top, 1), MAX_PLAYS + 1)
    found = search(words_for(as_lexicon(lexicon), request, quiet=bool(swaps)), rack, request, wanted, least, swaps)
    if len(found) > MAX_PLAYS:
        raise WordlabError(f"This rack has over {MAX_PLAYS:,} plays. Ask for fewer with `top=`.")
    return found


def _table(found: list[Found], **leading: np.ndarray) -> pd.DataFrame:
    import pandas as pd

    columns: dict[str, Any] = {
        "word": [play.word for play in found] or pd.Series(dtype=str),
        "score": np.array([play.score for play in found], np.int64),
        "length": np.array([len(play.tiles) for play in found], np.int64),
        "tiles": [" ".join(map(written, play.tiles, play.letters)) for play in found] or pd.Series(dtype=str),
        "positions": np.fromiter((play.positions for play in found), object, len(found)),
    }
    return pd.DataFrame(leading | columns, copy=False)
