"""Pack random lists with wordlab and with word-search-generator in one run; then time the hard cases and a book.

python run.py pip install word-search-generator
python run.py python benchmarks/generator.py
"""

from __future__ import annotations

import random
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial

from timing import best_time
from word_search_generator import WordSearch

from wordlab import Lexicon, WordlabWarning, grids, plots

SIDE = 12
WORDS = list(Lexicon.default(35).filter(length=range(4, 11), blocked=False))


def random_list(load: float, seed: int) -> list[str]:
    words = random.Random(seed).sample(WORDS, 60)
    while sum(map(len, words)) > load * SIDE**2:
        words.pop()
    return words


def ours(words: list[str]) -> int:
    return len(grids.generate(words, SIDE).words)


def peer(words: list[str]) -> int:
    return len(WordSearch(",".join(words), size=SIDE, level="N,NE,E,SE,S,SW,W,NW").placed_words)


def measure(place: Callable[[list[str]], int], lists: list[list[str]]) -> tuple[float, float]:
    """The seconds for one list, and the share of the words placed."""
    placed = sum(map(place, lists))  # which also loads whatever labels these lists need
    began = time.perf_counter()
    sum(map(place, lists))
    return (time.perf_counter() - began) / len(lists), placed / sum(map(len, lists))


def main() -> None:
    warnings.simplefilter("ignore", WordlabWarning)
    for place in (ours, peer):
        place(random_list(1.15, 10))
    for load in (0.8, 1.0, 1.1, 1.2):
        lists = [random_list(load, seed) for seed in range(10)]
        (seconds, share), (peer_seconds, peer_share) = measure(ours, lists), measure(peer, lists)
        ratio = peer_seconds / seconds
        print(
            f"Load {load}: {share:.1%} placed in {seconds:.3f} s, {ratio:.2f} times as fast; the peer {peer_share:.1%}"
        )
    dense = random_list(1.3, 0)
    for threads in (None, 1):
        took = best_time(partial(grids.generate, dense, SIDE, threads=threads), repeats=1)
        print(f"Load 1.3, {'one core' if threads else 'all cores'}: {took.seconds:.2f} s and {took.megabytes:.0f} MB")
    crowd = random.Random(0).sample(WORDS, 1000)
    took = best_time(partial(grids.generate, crowd, 15), repeats=1)
    print(f"1,000 words into 15 by 15, with the size that would take them: {took.seconds:.2f} s")
    measures = "measurements teaspoon gallon ounce pint litre gram inch"
    took = best_time(lambda: [grids.generate(measures, 8, 6, seed=n, snake=True, strict=True) for n in range(10)], 1)
    print(f"Tiling 8 by 6 with snakes: {took.seconds / 10:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        themes = {f"Theme {n}": random_list(0.8, n) for n in range(100)}
        took = best_time(partial(plots.save_book, themes, f"{folder}/book.pdf", rows=15), repeats=1)
    print(f"A book of 100 puzzles and 100 pages of keys: {took.seconds:.1f} s and {took.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
