"""``wordlab ladder``."""

from __future__ import annotations

import json
from contextlib import suppress
from itertools import islice
from typing import Any

import click

from wordlab._errors import ImpossibleError
from wordlab.cli._options import rule_options, take_lexicon, take_rules, word_list_options
from wordlab.words import fold, letters


@click.command()
@click.argument("start")
@click.argument("target")
@click.option("--routes", "listed", type=click.IntRange(0), default=0, metavar="N", help="Also list up to N routes.")
@click.option("--explain", is_flag=True, help="Also give every measure of difficulty, in both directions.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@rule_options
@word_list_options
def ladder(start: str, target: str, listed: int, explain: bool, as_json: bool, **options: Any) -> None:
    """Solve one ladder: par, the number of routes, the most familiar one, and its band with the reason.

    Without --length, words are as long as START, or with add-drop from the shorter word's length to the longer's.
    The exit status is 1 if the ladder cannot be solved within the cap.
    """
    from wordlab import ladders

    lexicon = take_lexicon(options)
    ends = [len(letters(fold(word, lexicon.language))) for word in (start, target)]
    graph = ladders.Graph(lexicon, take_rules(options, ends))
    solution, best = graph.solve(start, target), None
    with suppress(ImpossibleError):
        best = graph.familiar_route(start, target)
    clean = (route for route in graph.routes(start, target) if not any(map(lexicon.is_blocked, route[1:-1])))
    routes = list(islice(clean, listed))
    is_puzzle = bool(solution.routes and solution.par)

    why = ladders.explain(graph, start, target) if explain and solution.routes else None

    if as_json:
        figures = {name: getattr(solution, name) for name in ("start", "target", "par", "routes")}
        grade = ladders.grade(graph, start, target) if is_puzzle else None
        figures |= {"band": grade and grade.band, "reason": grade and grade.reason}
        if why:
            figures |= {"measures": json.loads(why.table.to_json(orient="records")), "needed": why.needed}
        click.echo(json.dumps({**figures, "familiar_route": best, "listed": routes}, ensure_ascii=False))
    else:
        click.echo(f"{solution.start} to {solution.target}: {solution.describe()}")
        if best or solution.route:
            click.echo(f"{'Most familiar' if best else 'Over the cap'}: {' '.join(best or solution.route or ())}")
        if solution.routes and not best:
            click.echo("Every route within the cap uses a blocked word.")
        if is_puzzle:
            click.echo(ladders.grade(graph, start, target))
        for route in routes:
            click.echo(" ".join(route))
        if why:
            click.echo(f"\n{why}")
    if solution.routes == 0:
        raise click.exceptions.Exit(1)
