"""Tile racks, by the rules of the game Word Play: the best plays, what modifiers are worth, and whole runs.

wordlab is not affiliated with the game.

Examples
--------
>>> from wordlab import Lexicon, racks
>>> racks.solve("BREAD", Lexicon(["bread", "bead"]))["score"].tolist()
[13, 7]
"""

from wordlab.racks._player import Player
from wordlab.racks._rules.bag import Bag
from wordlab.racks._rules.modifiers import Modifier, modifiers
from wordlab.racks._rules.play import Play
from wordlab.racks._rules.tiles import Rack, Tile
from wordlab.racks._runs import round_chances, run_targets, simulate_runs
from wordlab.racks._score import score
from wordlab.racks._simulation import simulate
from wordlab.racks._solve import plays, solve, swaps
from wordlab.racks._worth import chance, modifier_worth, pair_worth, tile_worth

__all__ = [
    "Bag",
    "Modifier",
    "Play",
    "Player",
    "Rack",
    "Tile",
    "chance",
    "modifier_worth",
    "modifiers",
    "pair_worth",
    "plays",
    "round_chances",
    "run_targets",
    "score",
    "simulate",
    "simulate_runs",
    "solve",
    "swaps",
    "tile_worth",
]
