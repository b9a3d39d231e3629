"""Letter grids: word hunts in straight lines, snaking searches, Boggle, how rich a board is, and word searches.

Cells are 0-based ``(row, col)``.

Examples
--------
>>> from wordlab import Lexicon, grids
>>> grids.hunt_words(grids.Grid(["cat", "dog"]), Lexicon(["cat", "god", "cot"]))
['cat', 'god']
"""

import lazy_loader

# The names are listed in __init__.pyi. Each loads on first use, so that `wordlab hunt` starts without NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
