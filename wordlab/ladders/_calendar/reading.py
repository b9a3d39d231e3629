"""How ladders stand in a table: wordlab's own, or another game's."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from wordlab._checks import brief
from wordlab._daily.reading import DatedTable, Layout
from wordlab._daily.writing import RATED_COLUMN
from wordlab._errors import WordlabError
from wordlab._files.numbers import is_number
from wordlab._files.table import Row
from wordlab.ladders._calendar.day import RETYPED
from wordlab.ladders._calendar.parsing import PAIR_COLUMNS, split_words
from wordlab.words._text import fault, fold

VALUE_COLUMN = "band_value"
# What other games call the par, and a route. Some call either one "moves" or "steps", and then the cells tell.
_BEST = ("optimal", "optimum", "min", "minimum", "shortest", "best", "fewest", "ideal", "par", "solution")
_COUNTS = ("steps", "moves", "step_count", "move_count")
_ROUTES = ("solution", "solutions", "path", "route", "chain", "ladder", "answer")
_PAR = (
    *(f"{best}_{count}" for best in _BEST for count in _COUNTS),
    *("optimal", "optimum", "shortest", "distance", *_COUNTS, "num_steps", "num_moves"),
)
_EXAMPLE = (*(f"{best}_{route}" for best in (*_BEST, "example") for route in _ROUTES), *_ROUTES, *_PAR)


def _unnamed(value: Any) -> dict[str, Any]:
    """A start, a pair or a whole route."""
    start, *others = split_words(str(value)) or [""]
    return {"start": start} | ({"target": others[-1]} if others else {}) | ({"solution": value} if others[1:] else {})


def _day(table: DatedTable) -> Callable[[Row], dict[str, Any]]:
    for name in ("par", "routes", "similarity", VALUE_COLUMN):
        table.claim(name)
    # Format 3 does not list its columns. There it is wordlab's own if it comes straight after the similarity.
    is_third = table.is_ours and not table.saved.get("columns")
    if not table.claim_ours("relatedness") and is_third and ("similarity", "relatedness") in pairwise(table.keys):
        table.claim("relatedness")
    is_whole_route = table.claim("examples", "example")
    if table.is_ours:
        table.claim(RATED_COLUMN)
    else:
        table.claim("par", *_PAR, fits=lambda cells: any(cells) and all(map(is_number, cells)))
        table.claim("examples", *_EXAMPLE, fits=lambda cells: any(cells) and not any(map(is_number, cells)))
    figures = {name: table.figures(name, whole=True) for name in ("par", "routes")}
    figures |= {name: table.figures(name) for name in ("similarity", "relatedness")}
    figures["value"] = table.figures(VALUE_COLUMN)

    def fields(row: Row) -> dict[str, Any]:
        pair = {name: _word(table.cell(row, name), name, table.language) for name in PAIR_COLUMNS}
        start, target = pair.values()
        routes = _routes(fold(table.cell(row, "examples"), table.language))
        if not is_whole_route:  # other games often list only the rungs
            routes = [[start] * (route[0] != start) + route + [target] * (route[-1] != target) for route in routes]
        rated = fold(table.cell(row, RATED_COLUMN), table.language).split()
        if table.is_ours and RATED_COLUMN not in table.columns and routes:
            rated = [routes[0][0], routes[0][-1]]
        if rated and rated != [start, target]:
            return pair | {"band": None, "predicted": None, "extra": {RETYPED: " ".join(rated)}}
        return pair | {"examples": routes} | {name: values[row.line] for name, values in figures.items()}

    return fields


def _routes(text: str) -> list[list[str]]:
    """A slash, or the end of a list, parts the routes, unless it parts the words of one."""
    routes = [route for part in re.split(r"[/\]]", text) if (route := split_words(part))]
    return [split_words(text)] if routes and max(map(len, routes)) == 1 else routes


def _word(cell: str, name: str, language: str) -> str:
    word = fold(cell, language)
    if reason := fault(word):
        raise WordlabError(f"the {name} {brief(cell)} is no word ({reason}). Mend the row, or remove it.")
    return word


_NEEDED = PAIR_COLUMNS | {"start": (*PAIR_COLUMNS["start"], "word")}
LAYOUT = Layout(_NEEDED, lambda cell: not fault(cell), _unnamed, _day)
