"""Interactive panels for JupyterLab.

A panel works in the background. Read what it shows from ``panel.result``, or from ``panel.wait()``,
which waits for the work and raises its error.
"""

from wordlab.panels._book_maker import BookMaker
from wordlab.panels._calendar_builder import CalendarBuilder
from wordlab.panels._difficulty_tuner import DifficultyTuner
from wordlab.panels._grid_solver import GridSolver
from wordlab.panels._ladder_game import LadderGame
from wordlab.panels._ladder_solver import LadderSolver
from wordlab.panels._pair_explorer import PairExplorer
from wordlab.panels._puzzle_maker import PuzzleMaker
from wordlab.panels._rack_solver import RackSolver
from wordlab.panels._run_designer import RunDesigner
from wordlab.panels._word_list_picker import WordListPicker

__all__ = [
    "BookMaker",
    "CalendarBuilder",
    "DifficultyTuner",
    "GridSolver",
    "LadderGame",
    "LadderSolver",
    "PairExplorer",
    "PuzzleMaker",
    "RackSolver",
    "RunDesigner",
    "WordListPicker",
]
