"""Small random ladder graphs under every kind of rule."""

from itertools import product

import naive
from hypothesis import strategies as st

from wordlab import Lexicon, ladders

REVERSE = ladders.Move("reverse", lambda word: [word[::-1]])
# Some of its links are also those of each built-in move.
ENDS = ladders.Move(
    "change the end", lambda word: [word[:-1], *(w + c for w in (word, word[:-1]) for c in "abcdeжßמם")]
)


@st.composite
def games(draw, most_words=11):
    lengths = draw(st.sampled_from([[1], [2], [3], [3], [4], [1, 2], [2, 3], [1, 2, 3], [2, 3, 4], [1, 3]]))
    kinds = ["anagram", "substitute", REVERSE, ENDS] + ["add-drop"] * 3 * (lengths[0] + 1 in lengths)
    rules = ladders.Rules(
        length=lengths,
        move=draw(
            st.sampled_from(["anagram", "substitute"]) | st.lists(st.sampled_from(kinds), min_size=1, max_size=3)
        ),
        distinct_letters=draw(st.booleans()),
        pure_anagrams=draw(st.booleans()),
        max_steps=draw(st.sampled_from([None, 1, 2, 3, 4, 5, 6])),
    )
    alphabet = draw(st.sampled_from(["abcdeжß", "מםabcde"]))[: draw(st.integers(lengths[-1] + 1, 7))]
    every = naive.playable(("".join(cells) for n in lengths for cells in product(alphabet, repeat=n)), rules)
    size = min(len(every), draw(st.integers(2, most_words)))
    words = draw(st.randoms(use_true_random=False)).sample(every, size)
    return words, rules


def build(game):
    words, rules = game
    return ladders.Graph(Lexicon(words), rules), naive.moves(words, rules)
