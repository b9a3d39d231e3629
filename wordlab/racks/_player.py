"""A simulated player, who sees only some of the words that a rack can spell."""

from __future__ import annotations

import math
import zlib
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab.racks._rules.alphabet import Alphabet
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.index import SURE, Words
from wordlab.words import Lexicon

_PRESETS = {"casual": (0.5, 0.2, 0.35, 0.2), "keen": (2.0, 0.6, 0.55, 0.5), "perfect": (math.inf, 1.0, 1.0, 1.0)}
_rarities: WeakKeyDictionary[Lexicon, dict[str, float]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Player:
    """A simulated player, who takes the best play among the words that they see. The default misses nothing.

    On each rack, a word is seen with the chance ``attention × falloff ** (letters − 4) / (1 + rarity / vocabulary)``.
    A word's rarity is its rank by familiarity over the number of familiar words, so it is about 1 for the rarest
    familiar ones. That shape follows the words that people found in small racks. Nobody was measured on this game.

    Parameters
    ----------
    vocabulary : float
        The rarity at which a word is seen half as often as the commonest.
    attention : float
        The chance of seeing the commonest words of four letters.
    falloff : float
        Each further letter multiplies that chance by this.
    vowel_first : float
        It multiplies the chance for a word that starts with a vowel.

    Examples
    --------
    >>> Player.preset("casual")
    Player(vocabulary=0.5, attention=0.2, falloff=0.35, vowel_first=0.2)
    """

    vocabulary: float = math.inf
    attention: float = 1.0
    falloff: float = 1.0
    vowel_first: float = 1.0

    def __post_init__(self) -> None:
        for name, most in [("vocabulary", math.inf), ("attention", 1), ("falloff", 1), ("vowel_first", 1)]:
            value = _checks.real_number(name, getattr(self, name))
            if not 0 < value <= most:
                raise WordlabError(f"`{name}` must be over 0{' and at most 1' * (most == 1)}, not {value:g}.")
            object.__setattr__(self, name, value)

    @staticmethod
    def preset(name: str) -> Player:
        """The "casual", the "keen" or the "perfect" player."""
        return Player(*_PRESETS[_checks.one_of("player", name, _PRESETS)])


def as_player(player: object) -> Player:
    if player is None or isinstance(player, str):
        return Player.preset(player or "perfect")
    return _checks.instance("player", player, Player, "racks.Player.preset('casual')")


def sight(player: Player, rarity: np.ndarray, letters: np.ndarray, vowel_first: np.ndarray) -> np.ndarray:
    """The chance of seeing each word."""
    chances = (
        player.attention * player.falloff ** (letters - float(MIN_TILES)) / (1 + rarity / max(player.vocabulary, 1e-9))
    )
    return chances * np.where(vowel_first, player.vowel_first, 1)


def as_seen(words: Words, lexicon: Lexicon, alphabet: Alphabet, player: Player) -> Words:
    """The words with the chance of seeing each. A word's hash lets every list see it on the same racks."""
    if player == Player():
        return words
    if lexicon not in _rarities:
        _rarities[lexicon] = _rarity(lexicon)
    index, rarities = words.arrays, _rarities[lexicon]
    rarity = np.array([rarities.get(word) or rarities[word[2:]] for word in words.spellings])  # or it is RE and a word
    hashes = np.array([zlib.crc32(word.encode()) for word in words.spellings], np.uint32)
    vowels = [alphabet.letters.index(vowel) for vowel in alphabet.vowels]
    vowel_first = np.isin(index.letters[index.starts[index.numbers]], vowels)
    chances = sight(player, rarity[index.numbers], index.lengths, vowel_first)
    table = np.stack([hashes[index.numbers], (chances * SURE).astype(np.uint32)], axis=1)
    return words._replace(arrays=index._replace(sight=table))


def _rarity(lexicon: Lexicon) -> dict[str, float]:
    import pandas as pd

    familiar = np.array([lexicon.is_familiar(word) for word in lexicon], bool)
    scores = pd.Series([lexicon.familiarity(word) for word in lexicon], dtype=float)
    ranks = scores.groupby(familiar).rank(ascending=False, na_option="bottom") + familiar.sum() * ~familiar
    return dict(zip(lexicon, (ranks / max(familiar.sum(), 1)).tolist(), strict=True))
