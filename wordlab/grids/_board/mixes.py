"""The letters that random grids are drawn from."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.grids._board.rows import cut_run
from wordlab.words import Lexicon
from wordlab.words._stream import Words, batches
from wordlab.words._text import as_word, fault, letters

if TYPE_CHECKING:
    import numpy as np

Letters = str | Mapping[str, float] | Iterable[str]
MIXES = ("uniform", "frequencies", "dice")
# The sixteen dice of English Boggle. The q stands for Qu.
_DICE = (
    "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz"
)
RAREST = 0.0002  # a letter with less than this share, such as the é of café, is not of the list's alphabet
_tallies: WeakKeyDictionary[Lexicon, Counter[str]] = WeakKeyDictionary()


class LetterMix(NamedTuple):
    """Letters with weights, or dice. A board with more cells than dice takes further sets."""

    letters: tuple[str, ...]
    weights: tuple[float, ...]
    dice: tuple[tuple[str, ...], ...] = ()

    def roll(self, cells: int, rng: random.Random) -> list[str]:
        """One board, without NumPy."""
        if not self.dice:
            return rng.choices(self.letters, self.weights, k=cells)
        dice = sorted(self._sets(cells), key=lambda _: rng.random())
        return [rng.choices(die)[0] for die in dice[:cells]]

    def roll_many(self, boards: int, cells: int, rng: np.random.Generator) -> np.ndarray:
        """Boards by cells, as positions in `letters`."""
        import numpy as np

        if not self.dice:
            return rng.choice(len(self.letters), (boards, cells), p=np.divide(self.weights, sum(self.weights)))
        dice = self._sets(cells)
        faces = np.array([self.letters.index(face) for die in dice for face in die])
        sides = np.array([len(die) for die in dice])
        thrown = rng.permuted(np.tile(np.arange(len(dice)), (boards, 1)), axis=1)[:, :cells]
        return faces[(np.cumsum(sides) - sides)[thrown] + rng.integers(sides[thrown])]

    def _sets(self, cells: int) -> tuple[tuple[str, ...], ...]:
        return self.dice * -(-cells // len(self.dice))


def as_mix(choice: Letters, words: Words | None, language: str) -> LetterMix:
    if isinstance(choice, str):
        if _checks.one_of("letters", choice, MIXES) == "dice":
            return as_mix(_DICE.split(), None, "en")
        if choice == "frequencies":
            return _weighted(letter_tally(Lexicon.default() if words is None else words, language))
        return _weighted(dict.fromkeys(_alphabet(words, language), 1.0))
    if hasattr(choice, "items"):
        weights = {as_word(key, language): _checks.real_number("Each weight", value) for key, value in choice.items()}
        are_cells = not any(fault(key) or len(letters(key)) > 2 for key in weights)
        if not are_cells or not all(0 <= weight < 1e300 for weight in weights.values()):
            raise WordlabError("`letters=` must map cells to weights of 0 or more, such as {'a': 3, 'th': 1}.")
        return _weighted({cut_run([key], language)[0]: weight for key, weight in weights.items()})
    given = _checks.several("letters", choice)
    if not given or any(fault(as_word(die, language).replace(" ", "")) for die in given):
        raise WordlabError("Each die in `letters=` must be a string of its faces, such as 'aaeegn' or 'Th In Er He'.")
    dice = tuple(tuple(cut_run(die, language)) for die in given)
    return _weighted(Counter(face for die in dice for face in die))._replace(dice=dice)


def _weighted(weights: Mapping[str, float]) -> LetterMix:
    kept = sorted(letter for letter, weight in weights.items() if weight > 0)
    if not kept:
        raise WordlabError("There are no letters to draw from. Give a word list with words, or a weight above 0.")
    return LetterMix(tuple(kept), tuple(float(weights[letter]) for letter in kept))


def _alphabet(words: Words | None, language: str) -> Iterable[str]:
    if words is None or "".join(next(batches(words, language, quiet=True), ())).isascii():
        return ascii_lowercase
    tally = letter_tally(words, language)
    return [letter for letter, count in tally.items() if count >= RAREST * tally.total()]


def letter_tally(words: Words, language: str) -> Counter[str]:
    if isinstance(words, Lexicon) and words in _tallies:
        return _tallies[words]
    tally: Counter[str] = Counter()
    for batch in batches(words, language, quiet=True):
        cells = letters("".join(batch))
        # Run together, one word's last letter could join the next one's first.
        tally.update(cells if isinstance(cells, str) else (cell for word in batch for cell in letters(word)))
    if isinstance(words, Lexicon):
        _tallies[words] = tally
    return tally
