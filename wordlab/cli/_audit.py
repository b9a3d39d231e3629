"""``wordlab audit``, ``wordlab review`` and ``wordlab rate``."""

from __future__ import annotations

import json
from typing import Any

import click

from wordlab._checks import counted
from wordlab.cli._options import bundle, rule_options, take_graph_for, word_list_options

FORMAT_VERSION = 1

_reading_options = bundle(
    click.option("--day-first/--month-first", default=None, help="How to read 03/04/2027, where no date settles it."),
    click.option("--timezone", metavar="NAME", help="Where the game is played, for dates that are written in UTC."),
    click.option("--target", metavar="WORD", help="The one target, where the file has only starts."),
    click.option("--calendar-sheet", metavar="NAME", help="The sheet of an xlsx calendar."),
    click.option("--calendar-encoding", metavar="NAME", help="The calendar's encoding, where it cannot be told."),
    rule_options,
    word_list_options,
)


@click.command()
@click.argument("file")
@click.option("--since", metavar="DATE", help="Leave out the findings before this date.")
@click.option("--cooldown", type=int, metavar="DAYS", help="Accept a word that returns after this long.")
@click.option("--ignore", metavar="KINDS", multiple=True, help="Kinds to leave out, such as gap,ramp.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@_reading_options
def audit(file: str, as_json: bool, strict: bool, ignore: tuple[str, ...], **options: Any) -> None:
    """Check a calendar, and exit with 1 if it has errors. The rules default to those saved in the file."""
    from wordlab import ladders

    calendar, graph = _load(file, options)

    findings = ladders.audit(graph, calendar, ignore=" ".join(ignore), **options)
    rows = findings.assign(date=[day.date().isoformat() for day in findings["date"]]).to_dict("records")
    errors = [row for row in rows if row["severity"] == "error"]
    if as_json:
        counts = {"days": len(calendar), "errors": len(errors), "warnings": len(rows) - len(errors)}
        report = {"format_version": FORMAT_VERSION, "file": file, "wordlist": graph.lexicon.name, **counts}
        click.echo(json.dumps(report | {"findings": rows}, indent=2))
    else:
        for row in [*rows[len(errors) :], *errors]:  # the errors last, where the end of a build's log shows them
            click.echo(f"{row['date']}  {row['severity']:<7}  {row['kind']:<17}  {row['detail']}")
        verdict = f"{counted(len(errors), 'error')} and {counted(len(rows) - len(errors), 'warning')}"
        click.echo(f"{file}: {verdict}, with {graph.lexicon.name}. {calendar.describe()}")
    if errors or (strict and rows):
        raise SystemExit(1)


@click.command()
@click.argument("file")
@click.option("--audience", metavar="NAME", help="family, general or any.  [default: the calendar's own, or family]")
@_reading_options
def review(file: str, **options: Any) -> None:
    """List the days of a calendar that an editor should look at, the worst first."""
    from wordlab import ladders

    calendar, graph = _load(file, options)
    doubts = ladders.review(graph, calendar, **options)
    for row in doubts.itertuples():
        click.echo(f"{row.date.date()}  {row.start} to {row.target}  {row.concern}")
    click.echo(f"{file}: {len(doubts):,} of {counted(len(calendar), 'day')} to look at.")


@click.command()
@click.argument("file")
@click.option("--output", "-o", metavar="FILE", help="Where to save it.  [default: print CSV]")
@_reading_options
def rate(file: str, output: str | None, **options: Any) -> None:
    """Count a calendar's figures and examples afresh, as after pairs were typed into it. No pair changes."""
    from wordlab import ladders

    calendar, graph = _load(file, options)
    rated = ladders.rate(graph, calendar)
    if output is None:
        return click.echo(rated.dumps("csv").encode(), nl=False)
    rated.save(output)
    return click.echo(f"Wrote {output}. {rated.describe()}")


def _load(file: str, options: dict[str, Any]) -> tuple[Any, Any]:
    """The calendar and its graph. Their options are removed."""
    from wordlab import WordlabError, ladders

    reading = {name: options.pop(f"calendar_{name}") for name in ("sheet", "encoding")}
    reading |= {name: options.pop(name) for name in ("day_first", "timezone", "target")}
    try:
        calendar = ladders.Calendar.load(file, options["language"], **reading)
    except WordlabError as error:  # --sheet and --encoding are the word list's
        message = error.marked.replace("sheet=", "calendar_sheet=").replace("encoding=", "calendar_encoding=")
        raise WordlabError(message) from None
    graph = take_graph_for(calendar, options)
    if calendar.fingerprint not in (None, graph.lexicon.fingerprint):
        click.echo(f"Note: {file} was made with other words ({calendar.wordlist}). See --wordlist.", err=True)
    return calendar, graph
