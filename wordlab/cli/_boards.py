"""``wordlab boards``."""

from __future__ import annotations

from typing import Any

import click

from wordlab import grids
from wordlab.cli._options import comma_list, refuse_overwrite, take, take_lexicon, typed, word_list_options


@click.command()
@click.option("--start", metavar="DATE", help="The first day, such as 2027-01-04.")
@click.option("--days", type=int, default=365, help="The number of days.")
@click.option("--open", "saved", metavar="FILE", help="A saved calendar, or a table of date and board.")
@click.option("--freeze", metavar="DATE", help="With --open: fix every day up to this one.")
@click.option("--refill", is_flag=True, help="With --open: replace the boards that are unfit, or miss their aim.")
@click.option("--extend", type=int, metavar="DAYS", help="With --open: add days after the last.")
@click.option("--output", "-o", metavar="FILE", help="A .json, .csv, .xlsx, .js or .mjs file.  [default: print CSV]")
@click.option("--rows", type=int, default=4, help="The rows of a board.")
@click.option("--cols", type=int, help="Its columns.  [default: as many]")
@click.option("--required", metavar="LEAST,MOST", help="The required words, from band 1 to band 7.")
@click.option(
    "--longest-familiar", type=int, metavar="N", help="The fewest letters of a day's long word.  [default: 8]"
)
@click.option("--weekday-bands", default="1,2,3,4,5,6,7", metavar="LIST", help="Bands from Monday on; any for any.")
@click.option("--aim", metavar="LIST", help="In place of bands: a solve rate or a time, or seven from Monday on.")
@click.option("--calibration", metavar="FILE", help="A saved calibration, which predicts those.")
@click.option("--min-length", type=int, default=4, help="The shortest word.")
@click.option("--qu/--no-qu", default=True, help="Whether a q cell reads as qu.")
@click.option("--accents/--no-accents", default=True, help="Whether a word's accents must be on the board.")
@click.option("--spelling", default="american", metavar="NAME", help="american or british.")
@click.option("--audience", default="family", metavar="NAME", help="family, general or any.")
@click.option("--require", default="", metavar="WORDS", help="Bonus words to make required, with commas between.")
@click.option("--bonus", default="", metavar="WORDS", help="Required words to make a bonus.")
@click.option("--seed", type=int, default=0, help="Gives other boards.")
@word_list_options
def boards(saved: str | None, freeze: str | None, refill: bool, extend: int | None, **options: Any) -> None:
    """Schedule daily boards of snaking words: few to find on Monday, and many on Sunday."""
    output, moved = options.pop("output"), take(options, "require", "bonus")
    refuse_overwrite(output, options["wordlist"], options["calibration"])
    options["required"], week = comma_list(options["required"]), comma_list(options["weekday_bands"])
    options["weekday_bands"], lexicon = None if week == [None] else week, take_lexicon(options)
    if saved is not None:
        given = typed(options)
        if fixed := [name for name in ("start", "days", "rows", "cols") if name in given]:
            raise click.UsageError(f"--{fixed[0]} is for a new calendar. Leave it out, or --open.")
        calendar = grids.BoardCalendar.load(saved, lexicon.language)
        is_rated = all(day.required or day.bonus for day in calendar)
        if given and is_rated and not refill and extend is None:
            raise click.UsageError(f"--{min(given).replace('_', '-')} is for new boards. Add --refill or --extend.")
        calendar = calendar if is_rated else calendar.rate(lexicon, **given)
        calendar = (calendar.freeze(freeze) if freeze else calendar).move(**moved)
        calendar = calendar.refill(lexicon, **given) if refill else calendar
        calendar = calendar if extend is None else calendar.extend(lexicon, extend, **given)
    elif options["start"] is None:
        raise click.UsageError("Give the first day with --start, or a saved calendar with --open.")
    elif freeze or refill or extend is not None:
        raise click.UsageError("--freeze, --refill and --extend change a saved calendar. Name it with --open.")
    else:
        calendar = grids.schedule(lexicon, **moved, **options)
    if output is None:
        click.echo(calendar.dumps("csv").encode(), nl=False)
    else:
        calendar.save(output)
        click.echo(f"Wrote {output}. {calendar.describe()}")
