"""``wordlab boards``."""

from __future__ import annotations

from typing import Any

import click
from click.core import ParameterSource

from wordlab import grids
from wordlab.cli._options import comma_list, refuse_overwrite, take_lexicon, word_list_options


@click.command()
@click.option("--start", metavar="DATE", help="The first day, such as 2027-01-04.")
@click.option("--days", type=int, default=365, help="The number of days.")
@click.option("--open", "saved", metavar="FILE", help="A saved .json calendar, to move words in or to export.")
@click.option("--output", "-o", metavar="FILE", help="A .json, .csv, .js or .mjs file.  [default: print CSV]")
@click.option("--rows", type=int, default=4, help="The rows of a board.")
@click.option("--cols", type=int, help="Its columns.  [default: as many]")
@click.option("--required", metavar="LEAST,MOST", help="The required words, from band 1 to band 7.")
@click.option(
    "--longest-familiar", type=int, metavar="N", help="The fewest letters of a day's long word.  [default: 8]"
)
@click.option("--weekday-bands", default="1,2,3,4,5,6,7", metavar="LIST", help="Bands from Monday on; any for any.")
@click.option("--min-length", type=int, default=4, help="The shortest word.")
@click.option("--qu/--no-qu", default=True, help="Whether a q cell reads as qu.")
@click.option("--audience", default="family", metavar="NAME", help="family, general or any.")
@click.option("--require", default="", metavar="WORDS", help="Bonus words to make required, with commas between.")
@click.option("--bonus", default="", metavar="WORDS", help="Required words to make a bonus.")
@click.option("--seed", type=int, default=0, help="Gives other boards.")
@word_list_options
def boards(saved: str | None, output: str | None, require: str, bonus: str, **options: Any) -> None:
    """Schedule daily boards of snaking words: few to find on Monday, and many on Sunday."""
    if saved is not None:
        source = click.get_current_context().get_parameter_source
        if given := [name for name in options if source(name) is not ParameterSource.DEFAULT]:
            raise click.UsageError(f"--{given[0].replace('_', '-')} is for a new calendar. Leave it out, or --open.")
        calendar = grids.BoardCalendar.load(saved).move(require=require, bonus=bonus)
    elif options["start"] is None:
        raise click.UsageError("Give the first day with --start, or a saved calendar with --open.")
    else:
        if output is not None:
            refuse_overwrite(output, options["wordlist"])
        options["required"], week = comma_list(options["required"]), comma_list(options["weekday_bands"])
        options["weekday_bands"] = None if week == [None] else week
        calendar = grids.schedule(take_lexicon(options), require=require, bonus=bonus, **options)
    if output is None:
        click.echo(calendar.dumps("csv").encode(), nl=False)
    else:
        calendar.save(output)
        click.echo(f"Wrote {output}. {calendar.describe()}")
