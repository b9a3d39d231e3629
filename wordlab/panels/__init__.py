"""Interactive panels for JupyterLab.

A panel works in the background. Read what it shows from ``panel.result``, or from ``panel.wait()``,
which waits for the work and raises its error.
"""

from wordlab.panels._base.words import WordListPicker
from wordlab.panels._books.maker import BookMaker
from wordlab.panels._grids.puzzle_maker import PuzzleMaker
from wordlab.panels._grids.solver import GridSolver
from wordlab.panels._ladders.builder import CalendarBuilder
from wordlab.panels._ladders.explorer import PairExplorer
from wordlab.panels._ladders.game import LadderGame
from wordlab.panels._ladders.graph_explorer import GraphExplorer
from wordlab.panels._ladders.solver import LadderSolver
from wordlab.panels._ladders.tuner import DifficultyTuner
from wordlab.panels._racks.run_designer import RunDesigner
from wordlab.panels._racks.solver import RackSolver

__all__ = [
    "BookMaker",
    "CalendarBuilder",
    "DifficultyTuner",
    "GraphExplorer",
    "GridSolver",
    "LadderGame",
    "LadderSolver",
    "PairExplorer",
    "PuzzleMaker",
    "RackSolver",
    "RunDesigner",
    "WordListPicker",
]
