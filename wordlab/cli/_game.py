"""``wordlab game``."""

from __future__ import annotations

from typing import Any

import click

from wordlab.cli._options import refuse_overwrite, rule_options, take_graph_for, word_list_options


@click.command()
@click.argument("file", metavar="CALENDAR")
@click.option("--output", "-o", default="game.html", metavar="FILE", help="The page to write.")
@click.option("--title", default="Word ladder", help="It heads the page and the share text.")
@click.option("--translation", metavar="FILE", help="Your own wording as JSON, or en, de, uk or id.")
@click.option("--game-id", metavar="NAME", help="Pages with one id share a player's progress.  [default: the title]")
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 03/04/2027.")
@rule_options
@word_list_options
def game(file: str, output: str, day_first: bool | None, **options: Any) -> None:
    """Write one HTML page that plays a calendar, with no server.

    The rules and the language are those saved in CALENDAR, but for any that you give.
    """
    from wordlab import ladders

    page = {name: options.pop(name) for name in ("title", "translation", "game_id")}
    refuse_overwrite(output, file, options["wordlist"], page["translation"])
    calendar = ladders.Calendar.load(file, options["language"], day_first=day_first)
    ladders.save_game(take_graph_for(calendar, options), calendar, output, **page)
    click.echo(f"Wrote {output}. {calendar.describe()}")
