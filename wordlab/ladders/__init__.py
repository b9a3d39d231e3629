"""Word ladders: solve one, rate them all, schedule a calendar, edit it and learn from its plays.

Examples
--------
>>> from wordlab import Lexicon, ladders
>>> graph = ladders.Graph(Lexicon.default())
>>> week = ladders.schedule(graph, start="2027-01-04", days=7)
>>> [day.band for day in week]
[1, 2, 3, 4, 5, 6, 7]
"""

from wordlab.ladders._audit import audit
from wordlab.ladders._bands import band_edges, band_of
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._changes import compare, what_if
from wordlab.ladders._countdown import countdown
from wordlab.ladders._day import Day
from wordlab.ladders._edits import Veto
from wordlab.ladders._eligible import eligible_pairs
from wordlab.ladders._explain import Explanation, explain
from wordlab.ladders._fit import Fit, fit_player
from wordlab.ladders._game_page import save_game
from wordlab.ladders._graph import Graph
from wordlab.ladders._meaning import about, with_similarity
from wordlab.ladders._measures import measure
from wordlab.ladders._one_day import alternatives, pin, swap
from wordlab.ladders._pair_folder import PairFolder
from wordlab.ladders._play_logs import read_plays, refused_words
from wordlab.ladders._player import Player
from wordlab.ladders._rating import rate
from wordlab.ladders._rebanding import reband
from wordlab.ladders._referee import Verdict
from wordlab.ladders._refill import extend, refill
from wordlab.ladders._rules import Rules
from wordlab.ladders._schedule import schedule
from wordlab.ladders._simulated_plays import simulate_plays
from wordlab.ladders._solution import Solution

__all__ = [
    "Calendar",
    "Day",
    "Explanation",
    "Fit",
    "Graph",
    "PairFolder",
    "Player",
    "Rules",
    "Solution",
    "Verdict",
    "Veto",
    "about",
    "alternatives",
    "audit",
    "band_edges",
    "band_of",
    "compare",
    "countdown",
    "eligible_pairs",
    "explain",
    "extend",
    "fit_player",
    "measure",
    "pin",
    "rate",
    "read_plays",
    "reband",
    "refill",
    "refused_words",
    "save_game",
    "schedule",
    "simulate_plays",
    "swap",
    "what_if",
    "with_similarity",
]
