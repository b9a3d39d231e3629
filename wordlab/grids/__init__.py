"""Letter grids: word hunts in straight lines, snaking searches, Boggle, how rich a board is, and word searches.

Cells are 0-based ``(row, col)``.

Examples
--------
>>> from wordlab import Lexicon, grids
>>> grids.hunt_words(grids.Grid(["cat", "dog"]), Lexicon(["cat", "god", "cot"]))
['cat', 'god']
"""

# These modules import NumPy, numba and pandas only where they use them, so that `wordlab hunt` starts at once.
from wordlab.grids._board.grid import Grid
from wordlab.grids._board.lines import DIRECTIONS, path_of
from wordlab.grids._solve.boggle import boggle, score_boards
from wordlab.grids._solve.find import contains, find
from wordlab.grids._solve.hunt import hunt, hunt_words, trace
from wordlab.grids._solve.richness import cell_words, heat, rate, sample_boards
from wordlab.grids._solve.search import BoardSearch, search_boards
from wordlab.grids._wordsearch.book import generate_book
from wordlab.grids._wordsearch.difficulty import WEIGHTS as DIFFICULTY_WEIGHTS
from wordlab.grids._wordsearch.entries import read_words, theme_words
from wordlab.grids._wordsearch.generate import generate
from wordlab.grids._wordsearch.puzzle import Puzzle
from wordlab.grids._wordsearch.shapes import SHAPES

__all__ = [
    "DIFFICULTY_WEIGHTS",
    "DIRECTIONS",
    "SHAPES",
    "BoardSearch",
    "Grid",
    "Puzzle",
    "boggle",
    "cell_words",
    "contains",
    "find",
    "generate",
    "generate_book",
    "heat",
    "hunt",
    "hunt_words",
    "path_of",
    "rate",
    "read_words",
    "sample_boards",
    "score_boards",
    "search_boards",
    "theme_words",
    "trace",
]
