"""Word ladders: solve one, rate them all, schedule a calendar, edit it and learn from its plays.

Examples
--------
>>> from wordlab import Lexicon, ladders
>>> graph = ladders.Graph(Lexicon.default())
>>> week = ladders.schedule(graph, start="2027-01-04", days=7)
>>> [day.band for day in week]
[1, 2, 3, 4, 5, 6, 7]
"""

from wordlab.ladders._calendar.calendar import Calendar
from wordlab.ladders._calendar.day import Day
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._calendar.veto import Veto
from wordlab.ladders._candidates.grade import Grade, grade
from wordlab.ladders._candidates.meaning import with_similarity
from wordlab.ladders._candidates.pool import eligible_pairs
from wordlab.ladders._candidates.themes import about
from wordlab.ladders._comparison import compare_rules
from wordlab.ladders._difficulty.banding import band_edges, band_of
from wordlab.ladders._difficulty.catalogue import MEASURES, Measure
from wordlab.ladders._difficulty.explain import Explanation, explain
from wordlab.ladders._difficulty.measures import measure
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._game.page import save_game
from wordlab.ladders._game.session import Game
from wordlab.ladders._graph import Graph
from wordlab.ladders._impact import word_impact
from wordlab.ladders._moves import Move
from wordlab.ladders._network.referee import Verdict
from wordlab.ladders._pairs.folder import PairFolder
from wordlab.ladders._playtest.fit import Fit, fit_player
from wordlab.ladders._playtest.planning import Playtest, plan_playtest
from wordlab.ladders._playtest.play_logs import read_plays, refused_words
from wordlab.ladders._playtest.simulated_plays import simulate_plays
from wordlab.ladders._rules import Rules
from wordlab.ladders._scheduling.audit import audit
from wordlab.ladders._scheduling.compare import compare, reband, what_if
from wordlab.ladders._scheduling.edit import alternatives, pin, place, swap
from wordlab.ladders._scheduling.refill import rate, refill
from wordlab.ladders._scheduling.review import review, stock
from wordlab.ladders._scheduling.schedule import countdown, extend, schedule
from wordlab.ladders._solution import Solution

__all__ = [
    "MEASURES",
    "Calendar",
    "Day",
    "Explanation",
    "Fit",
    "Game",
    "Grade",
    "Graph",
    "Measure",
    "Move",
    "PairFolder",
    "Player",
    "Playtest",
    "Rules",
    "Settings",
    "Solution",
    "Verdict",
    "Veto",
    "about",
    "alternatives",
    "audit",
    "band_edges",
    "band_of",
    "compare",
    "compare_rules",
    "countdown",
    "eligible_pairs",
    "explain",
    "extend",
    "fit_player",
    "grade",
    "measure",
    "pin",
    "place",
    "plan_playtest",
    "rate",
    "read_plays",
    "reband",
    "refill",
    "refused_words",
    "review",
    "save_game",
    "schedule",
    "simulate_plays",
    "stock",
    "swap",
    "what_if",
    "with_similarity",
    "word_impact",
]
