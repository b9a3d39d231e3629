"""Word ladders: solve one, rate them all, and schedule a calendar.

Examples
--------
>>> from wordlab import Lexicon, ladders
>>> graph = ladders.Graph(Lexicon.default())
>>> week = ladders.schedule(graph, start="2027-01-04", days=7)
>>> [day.band for day in week]
[1, 2, 3, 4, 5, 6, 7]
"""

from wordlab.ladders._bands import band_edges, band_of
from wordlab.ladders._calendar import Calendar
from wordlab.ladders._day import Day
from wordlab.ladders._eligible import eligible_pairs
from wordlab.ladders._graph import Graph
from wordlab.ladders._meaning import about, with_similarity
from wordlab.ladders._rating import rate
from wordlab.ladders._referee import Verdict
from wordlab.ladders._rules import Rules
from wordlab.ladders._schedule import schedule
from wordlab.ladders._solution import Solution

__all__ = [
    "Calendar",
    "Day",
    "Graph",
    "Rules",
    "Solution",
    "Verdict",
    "about",
    "band_edges",
    "band_of",
    "eligible_pairs",
    "rate",
    "schedule",
    "with_similarity",
]
