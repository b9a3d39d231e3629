"""A pair's shortest routes."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordlab import _checks
from wordlab._figures.routes import draw_routes
from wordlab.ladders import Explanation, Solution


def routes(solution: Solution | Explanation, most: int = 9, *, ax: Axes | None = None) -> Figure:
    """The shortest routes in layers, with the most familiar one marked, and at `most` so many words a step.

    It takes what `Graph.solve` gives; or `ladders.explain`, to mark the narrowest step too.
    """
    if isinstance(solution, Explanation):
        return draw_routes(solution.solution, solution.bottleneck, most, ax)
    return draw_routes(_checks.instance("solution", solution, Solution, "graph.solve('ought', 'speak')"), (), most, ax)
