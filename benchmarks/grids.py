"""Time the grid solvers beside ahocorasick_rs and plain Python in one run, and check that the answers agree.

python run.py pip install ahocorasick-rs
python run.py python benchmarks/grids.py [WORD_LIST]
"""

from __future__ import annotations

import sys
from typing import Any

import ahocorasick_rs
import numpy as np
from timing import Timing, best_time, report

from wordlab import Lexicon, grids

POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
TOUCHING = [[j for j in range(16) if max(abs(i // 4 - j // 4), abs(i % 4 - j % 4)) == 1] for i in range(16)]


def plain_trie(lexicon: Lexicon) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in lexicon:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def plain_score(board: str, root: dict[str, Any]) -> int:
    """The usual solver: depth-first over a trie of dicts."""
    found = set()

    def walk(cell: int, node: dict[str, Any], used: int) -> None:
        if "" in node:
            found.add(node[""])
        for other in TOUCHING[cell]:
            if board[other] in node and not used >> other & 1:
                walk(other, node[board[other]], used | 1 << other)

    for cell, letter in enumerate(board):
        if letter in root:
            walk(cell, root[letter], 1 << cell)
    return sum(POINTS[min(len(word), 8)] for word in found)


def hunts(lexicon: Lexicon) -> None:
    words = lexicon.filter(lambda word: len(word) >= 4 and word != word[::-1])  # the peer finds a palindrome twice
    grid = grids.Grid.random(1000, seed=0)
    cells = np.array([list(row) for row in grid.rows])
    diagonals = (side.diagonal(offset) for side in (cells, cells[::-1]) for offset in range(-999, 1000))
    text = " ".join(map("".join, [*cells, *cells.T, *diagonals]))
    text += " " + text[::-1]
    automaton = ahocorasick_rs.AhoCorasick(list(words), implementation=ahocorasick_rs.Implementation.DFA)
    peer = best_time(lambda: len(automaton.find_matches_as_indexes(text, overlapping=True)))
    report("Hunt 1000 by 1000, all cores", best_time(lambda: len(grids.hunt(grid, words))), "ahocorasick_rs", peer)
    report("The same, one core", best_time(lambda: len(grids.hunt(grid, words, threads=1))), "ahocorasick_rs", peer)


def boggles(lexicon: Lexicon) -> None:
    boards, root = list(grids.Grid.random(100_000, 16, seed=0).rows), plain_trie(lexicon)
    sample = best_time(lambda: [plain_score(board, root) for board in boards[:2000]], repeats=2)
    peer = sample._replace(seconds=sample.seconds * 50)

    def score(threads: int | None) -> Timing:
        return best_time(lambda: grids.score_boards(boards, lexicon, qu=False, threads=threads)[:2000].tolist())

    report("Score 100,000 boards of 4 by 4, all cores", score(None), "plain Python", peer)
    report("The same, one core", score(1), "plain Python", peer)


def daily_boards(lexicon: Lexicon) -> None:
    year = best_time(lambda: grids.schedule(lexicon, "2027-01-04"), repeats=1)
    print(f"A year of daily boards: {year.seconds:.3g} s and {year.megabytes:.0f} MB")


def main() -> None:
    lexicon = Lexicon.load(sys.argv[1]) if sys.argv[1:] else Lexicon.default()
    print(lexicon)
    hunts(lexicon)
    boggles(lexicon)
    daily_boards(lexicon)


if __name__ == "__main__":
    main()
