from ._board.grid import Grid
from ._board.lines import DIRECTIONS, path_of
from ._daily.calendar import BoardCalendar, schedule
from ._daily.records import DailyBoard
from ._measure import measure
from ._solve.boggle import boggle, score_boards
from ._solve.find import contains, find
from ._solve.hunt import hunt, hunt_words, trace
from ._solve.required import split_words
from ._solve.richness import cell_words, heat, rate, sample_boards
from ._solve.search import BoardSearch, search_boards
from ._wordsearch.book import generate_book
from ._wordsearch.generate import generate
from ._wordsearch.puzzle import Puzzle
from ._wordsearch.shapes import SHAPES
from ._wordsearch.themes import theme_words
from ._wordsearch.word_lists import read_words

__all__ = [
    "DIRECTIONS",
    "SHAPES",
    "BoardCalendar",
    "BoardSearch",
    "DailyBoard",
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
    "measure",
    "path_of",
    "rate",
    "read_words",
    "sample_boards",
    "schedule",
    "score_boards",
    "search_boards",
    "split_words",
    "theme_words",
    "trace",
]
