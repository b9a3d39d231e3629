"""``wordlab generate``."""

from __future__ import annotations

import sys
from typing import Any

import click

from wordlab import grids
from wordlab._checks import counted
from wordlab._runtime.work import prompt_bars
from wordlab.cli._options import number_or_text, refuse_overwrite


@click.command()
@click.argument("words", nargs=-1)
@click.option("--file", "-f", metavar="FILE", help="The words or phrases, one a line; - for standard input.")
@click.option("--theme", metavar="WORDS", help="Take fifteen words about this.")
@click.option("--rows", "-r", type=int, help="[default: 12]")
@click.option("--cols", "-c", type=int, help="[default: 12, or as many as the rows]")
@click.option("--answer", "-a", help="A word or message to hide.")
@click.option("--attempts", "-t", type=int, default=1000, help="The most rounds of packing.")
@click.option("--output", "-o", metavar="FILE", help="A .txt, .json, .csv, .svg, .png or .pdf file.  [default: print]")
@click.option("--seed", type=int, help="Makes the puzzle repeatable.  [default: a new one each time]")
@click.option("--title", default="Word search")
@click.option("--shape", help=f"{', '.join(grids.SHAPES)}, or the file of a drawing or an image.")
@click.option("--smallest", is_flag=True, help="Use the smallest size that fits.")
@click.option("--directions", metavar="LIST", help="Such as right,down,down-right.  [default: all]")
@click.option("--difficulty", help="easy, medium, hard, expert, or a score.")
@click.option("--filler", help="uniform, frequencies, words or decoys.")
@click.option("--answer-mode", default="spread", help="spread, or leftover for the cells that no word uses.")
@click.option("--pool", metavar="FILE", help="More words for a leftover answer to draw on.")
@click.option("--accents/--no-accents", default=True, help="Keep accents in the grid.")
@click.option("--language", metavar="CODE", help="The words' language.  [default: by their script]")
@click.option("--column", help="The name or 0-based position of the file's column of words.")
@click.option("--strict", is_flag=True, help="Fail rather than leave a word out.")
@click.option("--key/--no-key", default=None, help="Give the solution.  [default: except in a picture]")
@click.option("--paper", default="a4", help="a4 or letter.")
@click.option("--font", help="A font's family or file.")
def generate(words: tuple[str, ...], file: str | None, theme: str | None, output: str | None, **options: Any) -> None:
    """Make a word search from WORDS, a file or a theme. With none of those, on a terminal, it asks."""
    printing = {name: options.pop(name) for name in ("key", "paper", "font")}
    language, column = options["language"] or "en", number_or_text(options.pop("column"))
    if output is not None:
        refuse_overwrite(output, file, options["pool"], options["shape"])
    if not (words or file or theme):
        if not sys.stdin.isatty():
            raise click.UsageError("Give the words: as arguments, with --file, or with --theme.")
        file, words = _ask(options)
    entries = [*words, *(grids.theme_words(theme) if theme else ())]
    if file:
        entries += grids.read_words(sys.stdin.buffer if file == "-" else file, language, column=column)
    options["pool"] = options["pool"] and grids.read_words(options["pool"], language)
    options["difficulty"] = number_or_text(options["difficulty"])

    with prompt_bars():
        puzzle = grids.generate(entries, **options)
    summary = f"{puzzle.describe()} Seed {puzzle.settings['seed']}, {counted(puzzle.settings['attempts'], 'attempt')}."
    if output is None:
        click.echo(puzzle.dumps("txt", **printing), nl=False)
        click.echo(summary, err=True)
    else:
        puzzle.save(output, **printing)
        click.echo("\n".join([f"Wrote {output}. {summary}", *puzzle.notes]))


def _ask(options: dict[str, Any]) -> tuple[str | None, tuple[str, ...]]:
    """Fill in the main options, and return the file or the words."""
    given = click.prompt("A file of words, or the words with commas between", err=True).strip()
    if not options["smallest"]:
        options["rows"] = click.prompt("Rows", options["rows"] or 12, type=click.IntRange(1), err=True)
        options["cols"] = click.prompt("Columns", options["cols"] or options["rows"], type=click.IntRange(1), err=True)
    options["answer"] = click.prompt("Hidden answer, if any", options["answer"] or "", show_default=False, err=True)
    options["attempts"] = click.prompt("Attempts", options["attempts"], type=click.IntRange(1), err=True)
    return (None, tuple(given.split(","))) if "," in given else (given, ())
