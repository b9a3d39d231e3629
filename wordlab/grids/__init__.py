"""Letter grids: word hunts in straight lines, snaking searches, Boggle, and how rich a board is.

Cells are 0-based ``(row, col)``.

Examples
--------
>>> from wordlab import Lexicon, grids
>>> grids.hunt_words(grids.Grid(["cat", "dog"]), Lexicon(["cat", "god", "cot"]))
['cat', 'god']
"""

# These modules import NumPy, numba and pandas only where they use them, so that `wordlab hunt` starts at once.
from wordlab.grids._boggle import boggle, score_boards
from wordlab.grids._find import contains, find
from wordlab.grids._grid import Grid
from wordlab.grids._hunt import hunt, hunt_words, trace
from wordlab.grids._lines import DIRECTIONS, path_of
from wordlab.grids._richness import cell_words, heat, rate, sample_boards
from wordlab.grids._search import BoardSearch, search_boards

__all__ = [
    "DIRECTIONS",
    "BoardSearch",
    "Grid",
    "boggle",
    "cell_words",
    "contains",
    "find",
    "heat",
    "hunt",
    "hunt_words",
    "path_of",
    "rate",
    "sample_boards",
    "score_boards",
    "search_boards",
    "trace",
]
