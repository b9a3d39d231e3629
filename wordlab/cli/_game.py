"""``wordlab game``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordlab.cli import _options
from wordlab.cli._options import bundle, refuse_overwrite, take, take_graph_for

if TYPE_CHECKING:
    from wordlab import Lexicon

module_options = bundle(
    click.option("--for-game", type=click.Choice(["pick-and-mix"]), help="Write or update that game's own module."),
    click.option(
        "--advent", metavar="CALENDAR", help="The module's advent series.  [default: as it is, or a countdown]"
    ),
)


def keyed_words(lexicon: Lexicon, for_game: str | None) -> Lexicon:
    """The words that the game's keyboard can type."""
    return lexicon.filter(lambda word: "ß" not in word) if for_game and lexicon.language == "de" else lexicon


@click.command()
@click.argument("file", metavar="CALENDAR")
@click.option("--output", "-o", metavar="FILE", help="The file to write.  [default: game.html; words.mjs for a game]")
@click.option("--title", default="Word ladder", help="It heads the page and the share text.")
@click.option("--translation", metavar="FILE", help="Your own wording as JSON, or en, de, uk or id.")
@click.option("--game-id", metavar="NAME", help="Pages with one id share a player's progress.  [default: the title]")
@click.option("--for-testers", is_flag=True, help="Let the page open the puzzles of later days too.")
@module_options
@click.option("--replace-words", is_flag=True, help="Put this word list in place of the module's own.")
@_options.date_options
@click.option("--target", metavar="WORD", help="The target of every day, where the file has only starts.")
@_options.rule_options
@_options.word_list_options
def game(file: str, output: str | None, advent: str | None, **options: Any) -> None:
    """Write one HTML page that plays a calendar, with no server, or the module for another game.

    The rules and the language are those saved in CALENDAR, but for any that you give.
    """
    from wordlab import ladders

    given = take(options, "title", "translation", "game_id", "for_testers", "for_game", "replace_words")
    output = output or ("words.mjs" if given["for_game"] else "game.html")
    # A module takes in what its file held, so that may be the word list too.
    refuse_overwrite(output, file, advent, given["translation"], None if given["for_game"] else options["wordlist"])
    reading = take(options, "day_first", "timezone")
    calendar = ladders.Calendar.load(file, options["language"], target=options.pop("target"), **reading)
    series = None if advent is None else ladders.Calendar.load(advent, options["language"], **reading)
    ladders.save_game(take_graph_for(calendar, options), calendar, output, advent=series, **given)
    click.echo(f"Wrote {output}. {calendar.describe()}")
    if given["for_game"] and Path(output).name != "words.js":
        click.echo("The game imports it under the name words.js.")
