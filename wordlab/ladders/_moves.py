"""The kinds of move. The graph's links follow from these records, and the referee and the game from the links."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.words._text import as_word


@dataclass(frozen=True)
class Move:
    """A move of your own, for ``Rules(move=...)``. It must be one that a player can take back.

    Parameters
    ----------
    name : str
        Players read it, and files save it in place of the function. Moves of one name are equal.
    neighbours : callable
        Takes a word in lower case, and gives the strings one move away. Those that are not in play are ignored.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> reverse = ladders.Move("reverse the word", lambda word: [word[::-1]])
    >>> graph = ladders.Graph(Lexicon(["stop", "pots", "pets"]), ladders.Rules(length=4, move=["substitute", reverse]))
    >>> graph.neighbors("pots")
    ['pets', 'stop']
    """

    name: str
    neighbours: Callable[[str], Iterable[str]] = field(compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or self.name in EDITS:
            raise WordlabError(f"A move needs a name of its own, such as 'reverse', not {_checks.brief(self.name)}.")
        if not callable(self.neighbours):
            raise WordlabError(
                f"`neighbours` must be a function of a word, such as lambda word: [word[::-1]], "
                f"not {_checks.brief(self.neighbours)}."
            )


def saved_move(name: str) -> Move:
    """A user's move as a file holds it. It equals the real one, but makes no graph."""
    return Move(name, _not_saved)


def _not_saved(word: str) -> Iterable[str]:
    raise NotImplementedError


def reached(move: Move, word: str, language: str) -> set[str]:
    """What a user's function gives for a word, spelled as the word list spells."""
    if move.neighbours is _not_saved:
        raise WordlabError(
            f"A file holds only the name of the move {move.name!r}. In Python, build the graph with "
            f"ladders.Move({move.name!r}, your_function) among its moves."
        )
    try:
        found = move.neighbours(word)
        others = [found] if isinstance(found, str) else [] if found is None else list(found)
    except Exception as error:
        raise WordlabError(f"The move {move.name!r} fails on {word!r}, with {error!r}. Mend its function.") from error
    if odd := [other for other in others if not isinstance(other, str)]:
        raise WordlabError(f"The move {move.name!r} must give strings, and for {word!r} gives {_checks.brief(odd[0])}.")
    return {as_word(other, language) for other in others if other.strip()} - {word}


@dataclass(frozen=True)
class Edit:
    """A built-in move. It joins two different words that leave the same letters once `taken` are out of each."""

    phrase: str
    taken: tuple[int, int]  # 0 or 1 from one word, and from the other
    in_order: bool  # whether what is left must keep its order, and a swapped letter its place

    @property
    def keeps_place(self) -> bool:
        return self.in_order and all(self.taken)


EDITS = {
    "anagram": Edit("swaps one letter and may rearrange", (1, 1), in_order=False),
    "substitute": Edit("changes one letter in place", (1, 1), in_order=True),
    "add-drop": Edit("adds or drops one letter", (1, 0), in_order=True),
}
PURE_ANAGRAM = Edit("only rearranges", (0, 0), in_order=False)
