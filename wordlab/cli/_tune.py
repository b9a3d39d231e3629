"""``wordlab tune``."""

from __future__ import annotations

import datetime as dt
from functools import partial
from typing import Any

import click

import wordlab
from wordlab._checks import counted
from wordlab._files.kinds import kind_of
from wordlab._files.source import read_source
from wordlab.cli import _options
from wordlab.cli._calendar import _open_vectors
from wordlab.cli._options import refuse_overwrite, take, take_graph_for, take_lexicon


@click.command()
@click.argument("file")
@click.argument("results")
@click.option("--aim", metavar="LIST", help="A solve rate or a time, or seven from Monday on.  [default: the file's]")
@click.option("--freeze", metavar="DATE", help="The last day that must not change.  [default: tomorrow]")
@click.option("--ahead", type=click.IntRange(0), default=0, metavar="DAYS", help="Add days until so many follow that.")
@click.option("--output", "-o", metavar="FILE", help="Save the calendar here, which may be FILE.  [default: only tell]")
@click.option("--report", metavar="FILE", help="Write an HTML report.")
@click.option("--save-calibration", metavar="FILE", help="Save the calibration as JSON.")
@click.option("--boards", is_flag=True, help="FILE is a table of boards that wordlab did not save.")
@click.option("--measures", metavar="LIST", help="The measures to choose among.  [default: all]")
@click.option("--columns", metavar="FIELD=NAME", multiple=True, help="A column of RESULTS, as in players=Visitors.")
@_options.date_options
@click.option("--vectors", metavar="NAME", help="Those that a calendar of ladders was made with.")
@_options.rule_options
@_options.word_list_options
def tune(file: str, results: str, aim: str | None, freeze: str | None, ahead: int, **options: Any) -> None:
    """Calibrate a calendar of ladders or boards on its players' RESULTS, and aim its coming days.

    A day that has results never changes. Without --wordlist, --sheet and --encoding are those of RESULTS.
    """
    output, report, save_calibration = targets = take(options, "output", "report", "save_calibration").values()
    for target in targets:
        refuse_overwrite(target, results, options["wordlist"])
    refuse_overwrite(save_calibration, file, output)
    dates = take(options, "day_first", "timezone")
    reading = {"columns": dict(text.partition("=")[::2] for text in options.pop("columns")), **dates}
    for name in ("measures",) if options["wordlist"] else ("measures", "sheet", "encoding"):
        reading[name], options[name] = options[name], None
    live, measured, refill, extend = _open(file, dates, options)

    calibration = wordlab.calibrate(measured, results, **reading)
    click.echo(calibration)
    odd = calibration.days.query("surprising").drop(columns="surprising")
    if len(odd):
        click.echo(odd.tail(7).to_string(index=False, float_format="{:.3f}".format))
    if save_calibration:
        calibration.save(save_calibration)
    tuned = None
    try:
        if aim or live.settings.aim:
            played = live.freeze(calibration.days["date"].max())
            until = freeze or max(dt.date.today() + dt.timedelta(1), played.frozen_until)
            aimed = refill(played.freeze(until), calibration=calibration, **({"aim": aim} if aim else {}))
            changed = counted(sum(_puzzle(day) != _puzzle(aimed[day.date]) for day in live), "day")
            added = max(ahead - (aimed.days[-1].date - aimed.frozen_until).days, 0)
            tuned = extend(aimed, added) if added else aimed
            click.echo(f"Frozen up to {tuned.frozen_until}. After it, {changed} changed; {added:,} added.")
        elif output or ahead or freeze:
            raise click.UsageError(f"{file} has no aim yet. Give --aim, such as 0.8, or seven rates from Monday on.")
    finally:  # an aim out of reach is when the report is most needed
        if report:
            wordlab.plots.save_report([calibration, tuned] if tuned else calibration, report)
            click.echo(f"Wrote {report}.")
    if tuned:  # last, so that a run that fails leaves the calendar as it was
        if output:
            tuned.save(output)
        click.echo(f"Wrote {output}." if output else "The calendar was not saved. Give --output to save it.")


def _open(file: str, dates: dict[str, Any], options: dict[str, Any]) -> tuple[Any, Any, Any, Any]:
    """The calendar, its measures, and its family's `refill` and `extend`."""
    language, vectors = options["language"] or "en", options.pop("vectors")
    if options.pop("boards") or kind_of(read_source(file)) == "wordlab-board-calendar":
        boards, lexicon = wordlab.grids.BoardCalendar.load(file, language, **dates), take_lexicon(options)
        boards = boards if all(day.required or day.bonus for day in boards) else boards.rate(lexicon)
        return (
            boards,
            wordlab.grids.measure(lexicon, boards),
            lambda calendar, **aim: calendar.refill(lexicon, **aim),
            lambda calendar, days: calendar.extend(lexicon, days),
        )
    ladders = wordlab.ladders
    live = ladders.Calendar.load(file, language, **dates)
    graph = take_graph_for(live, options)
    meaning = None if vectors is None else _open_vectors(vectors, graph.lexicon.language)
    refill, extend = (partial(edit, graph, vectors=meaning) for edit in (ladders.refill, ladders.extend))
    return live, ladders.measure(graph, live), refill, extend


def _puzzle(day: Any) -> object:
    return (day.start, day.target) if hasattr(day, "start") else day.grid
