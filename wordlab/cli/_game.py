"""``wordlab game``."""

from __future__ import annotations

from typing import Any

import click

from wordlab.cli._options import bundle, refuse_overwrite, rule_options, take_graph_for, word_list_options

module_options = bundle(
    click.option("--for-game", type=click.Choice(["pick-and-mix"]), help="Write or update that game's own module."),
    click.option(
        "--advent", metavar="CALENDAR", help="The module's advent series.  [default: as it is, or a countdown]"
    ),
)


@click.command()
@click.argument("file", metavar="CALENDAR")
@click.option("--output", "-o", metavar="FILE", help="The file to write.  [default: game.html; words.mjs for a game]")
@click.option("--title", default="Word ladder", help="It heads the page and the share text.")
@click.option("--translation", metavar="FILE", help="Your own wording as JSON, or en, de, uk or id.")
@click.option("--game-id", metavar="NAME", help="Pages with one id share a player's progress.  [default: the title]")
@module_options
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 03/04/2027.")
@rule_options
@word_list_options
def game(file: str, output: str | None, advent: str | None, day_first: bool | None, **options: Any) -> None:
    """Write one HTML page that plays a calendar, with no server, or the module for another game.

    The rules and the language are those saved in CALENDAR, but for any that you give.
    """
    from wordlab import ladders

    given = {name: options.pop(name) for name in ("title", "translation", "game_id", "for_game")}
    output = output or ("words.mjs" if given["for_game"] else "game.html")
    # A module takes in what its file held, so that may be the word list too.
    refuse_overwrite(output, file, advent, given["translation"], None if given["for_game"] else options["wordlist"])
    calendar = ladders.Calendar.load(file, options["language"], day_first=day_first)
    series = None if advent is None else ladders.Calendar.load(advent, options["language"], day_first=day_first)
    ladders.save_game(take_graph_for(calendar, options), calendar, output, advent=series, **given)
    click.echo(f"Wrote {output}. {calendar.describe()}")
