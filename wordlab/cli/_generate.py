"""``wordlab generate`` and ``wordlab book``."""

from __future__ import annotations

import sys
from typing import Any

import click

import wordlab
from wordlab import _checks, grids
from wordlab._checks import counted
from wordlab._runtime.work import prompt_bars
from wordlab.cli import _options
from wordlab.cli._options import bundle, comma_list, number_or_text, refuse_overwrite, take, take_graph_for, typed

_GRAPH_OPTIONS = {"wordlist", "rules", *_options.RULES}
_puzzle_options = bundle(
    click.option("--rows", "-r", metavar="N", help="A number, or auto for 12 or as many as the words need."),
    click.option("--cols", "-c", type=int, help="[default: as many as the rows]"),
    click.option("--shape", help=f"{', '.join(grids.SHAPES)}, or the file of a drawing or an image."),
    click.option("--smallest", is_flag=True, help="Use the smallest size that fits."),
    click.option("--snake", is_flag=True, help="Let the words wind along touching cells."),
    click.option("--directions", metavar="LIST", help="Such as right,down,down-right, or forwards.  [default: all]"),
    click.option("--filler", help="uniform, frequencies, words or decoys."),
    click.option("--word-list", metavar="KIND", help="What players are shown: words, clues or count."),
    click.option("--lower-case", is_flag=True, help="Print the grid in small letters."),
    click.option("--digits", is_flag=True, help="Let entries hold digits."),
    click.option("--accents/--no-accents", default=True, help="Keep accents in the grid."),
    click.option("--language", metavar="CODE", help="The words' language.  [default: by the words]"),
    click.option("--audience", default="family", help="Whom the grid must suit: family, general or any."),
    click.option("--column", help="The name or 0-based position of the file's column of words."),
    click.option("--encoding", help="The file's encoding, where it cannot be told."),
    click.option("--sheet", help="The sheet of an xlsx file."),
    click.option("--strict", is_flag=True, help="Fail rather than leave a word out."),
    click.option("--paper", default="a4", help="a4, a5, letter, or a size such as 6x9 (inches) or 170x240mm."),
    click.option("--large-print", is_flag=True, help="No type under 16 points."),
    click.option("--font", help="A font's family or file."),
)


@click.command()
@click.argument("words", nargs=-1)
@click.option("--file", "-f", metavar="FILE", help="The words or phrases, one a line; - for standard input.")
@click.option("--theme", metavar="WORDS", help="Take up to fifteen words about this.")
@click.option("--answer", "-a", help="A word or message to hide.")
@click.option("--attempts", "-t", type=int, default=1000, help="The most rounds of packing.")
@click.option("--output", "-o", metavar="FILE", help="A pdf, svg, png, html, ipuz, txt, csv or json.  [default: print]")
@click.option("--seed", type=int, help="Makes the puzzle repeatable.  [default: a new one each time]")
@click.option("--title", default="Word search")
@click.option("--difficulty", help="easy, medium, hard, expert, or a score.")
@click.option("--answer-mode", default="spread", help="spread, or leftover for the cells that no word uses.")
@click.option("--pool", metavar="FILE", help="More words for a leftover answer to draw on.")
@click.option("--key/--no-key", default=None, help="Give the solution.  [default: except in a picture]")
@_puzzle_options
def generate(words: tuple[str, ...], file: str | None, theme: str | None, output: str | None, **options: Any) -> None:
    """Make a word search from WORDS, a file or a theme. With none of those, on a terminal, it asks.

    The grid is 12 by 12 unless you say otherwise.
    """
    printing = take(options, "key", "paper", "font", "large_print")
    options |= {name: number_or_text(options[name]) for name in ("rows", "column", "difficulty")}
    language, reading = options["language"] or "en", take(options, "column", "encoding", "sheet")
    refuse_overwrite(output, file, options["pool"], options["shape"])
    if not (words or file or theme):
        if not sys.stdin.isatty():
            raise click.UsageError("Give the words: as arguments, with --file, or with --theme.")
        file, words = _ask(options)
    entries: list[str] = grids.read_words(_file_or_input(file), language, **reading) if file else []
    if theme:
        options["seed"] = _checks.seed(options["seed"])
        side = min((side for side in (options["rows"], options["cols"]) if isinstance(side, int)), default=12)
        words += tuple(grids.theme_words(theme, rows=side, audience=options["audience"], seed=options["seed"]))
    entries[:0] = words
    options["pool"] = options["pool"] and grids.read_words(options["pool"], language)

    with prompt_bars():
        puzzle = grids.generate(entries, **options)
    summary = f"{puzzle.describe()} Seed {puzzle.settings['seed']}, {counted(puzzle.settings['attempts'], 'attempt')}."
    if output is None:
        click.echo(puzzle.dumps("txt", **printing), nl=False)
        click.echo(summary, err=True)
    else:
        puzzle.save(output, **printing)
        click.echo("\n".join([f"Wrote {output}. {summary}", *puzzle.notes]))


@click.command()
@click.argument("source", nargs=-1, required=True, metavar="FILE | TOPIC...")
@click.option("--output", "-o", default="book.pdf", metavar="FILE", help="The PDF.")
@click.option("--title", help="For the title page.  [default: Word Searches, or Word Ladders]")
@click.option("--keys-per-page", type=int, default=1, help="At most 1, 2, 4 or 6; 0 for no answers.")
@click.option("--difficulty", metavar="LIST", help="A level, or several to rise through, such as easy,medium,hard.")
@click.option("--copies", type=int, default=1, help="Different puzzles from each list, as for a class.")
@click.option(
    "--front-matter/--no-front-matter",
    default=None,
    help="A title page, instructions and contents.  [default: unless there are copies, or few ladders]",
)
@click.option("--instructions", metavar="TEXT", help="Your own text for the page of instructions.")
@click.option("--seed", type=int, default=0, help="Another seed gives other grids, and other words of a topic.")
@_puzzle_options
@click.option("--dates", metavar="DATES", help="Ladders: one date, or 2027-01-04..2027-01-10.  [default: all]")
@click.option("--given-letters", type=int, metavar="N", help="Ladders: the letters to print on each rung.")
@click.option("--clues", metavar="FILE", help="Ladders: a sheet with the columns Word and Clue, for the rungs.")
@click.option("--wordlist", metavar="FILE", help="Ladders: the list that the calendar was made on.")
@_options.rule_options
def book(source: tuple[str, ...], output: str, **options: Any) -> None:
    """Make a PDF book of word searches or of ladders.

    For word searches, FILE has the columns Theme, Word and perhaps Clue. Or name bundled topics, such as dinosaurs.
    Each grid is 12 by 12, or as much larger as its words need. For ladders, FILE is a calendar, and the rules are
    those saved in it, but for any that you give.
    """
    file = ",".join(source)
    refuse_overwrite(output, file, options["shape"], options["clues"], options["wordlist"])
    puzzles, given = _file_or_input(file), typed(options)
    if given.keys() & _GRAPH_OPTIONS:
        puzzles = wordlab.ladders.Calendar.load(puzzles, options["language"])
        given = take(given, *given.keys() - {*_GRAPH_OPTIONS, "language", "column", "encoding", "sheet"})
        given["graph"] = take_graph_for(puzzles, options | {"level": None, "familiarity": None})
    readers = {"rows": number_or_text, "column": number_or_text, "difficulty": comma_list, "dates": _date_range}
    given |= {name: read(given[name]) for name, read in readers.items() if name in given}
    with prompt_bars():
        pages = wordlab.plots.save_book(puzzles, output, **given)
    click.echo(f"Wrote {output}, with {counted(pages, 'page')}.")


def _file_or_input(file: str) -> Any:
    return sys.stdin.buffer if file == "-" else file


def _date_range(text: str) -> list[str]:
    return text.split("..")


def _ask(options: dict[str, Any]) -> tuple[str | None, tuple[str, ...]]:
    """Fill in the main options, and return the file or the words."""
    given = click.prompt("A file of words, or the words with commas between", err=True).strip()
    if not options["smallest"] and options["rows"] != "auto":
        options["rows"] = click.prompt("Rows", options["rows"] or 12, type=click.IntRange(1), err=True)
        options["cols"] = click.prompt("Columns", options["cols"] or options["rows"], type=click.IntRange(1), err=True)
    options["answer"] = click.prompt("Hidden answer, if any", options["answer"] or "", show_default=False, err=True)
    options["attempts"] = click.prompt("Attempts", options["attempts"], type=click.IntRange(1), err=True)
    return (None, tuple(given.split(","))) if "," in given else (given, ())
