"""``wordlab hunt``, ``wordlab find`` and ``wordlab boggle``."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from wordlab import grids
from wordlab._checks import counted, whole_number
from wordlab._errors import WordlabError
from wordlab._files.write import csv_text
from wordlab.cli._options import output_options, take_lexicon, take_style, take_words, word_list_options
from wordlab.grids import Grid
from wordlab.words import Lexicon, fold

FORMAT_VERSION = 1

_grid_option = click.option("--grid", metavar="FILE", help="The grid's file, or - for standard input.")
_directions_option = click.option("--directions", metavar="LIST", help="Such as right,down-right,down.  [default: all]")
_accents_option = click.option("--accents/--no-accents", default=True, help="Without them, a cell E also spells É.")
_seed_option = click.option("--seed", type=int, help="Makes the random grid repeatable.")


@click.command()
@_grid_option
@click.option("--dimension", type=int, metavar="N", help="The side of a random grid.  [default: 15]")
@_seed_option
@click.option("--letters", default="uniform", help="For a random grid: uniform, frequencies or dice.")
@click.option("--min-length", type=int, default=2, help="The shortest word.")
@_directions_option
@_accents_option
@click.option("--debug", is_flag=True, help="Also show each line that is searched, with its cells and matches.")
@output_options
@word_list_options
def hunt(min_length: int, directions: str | None, accents: bool, debug: bool, **options: Any) -> None:
    """Find every word that lies in a straight line, in a random grid or in yours."""
    style, language = take_style(options), options["language"]
    words = take_words(options)
    grid = _take_grid(options, words, language, dimension=15)
    rules: Any = {"min_length": min_length, "directions": directions, "accents": accents}
    found = grids.hunt_words(grid, words, **rules)
    if style == "text":
        click.echo(f"{grid}\n\nThe list has {counted(found.list_size, 'word')}. Found {len(found):,}:")
        click.echo("".join(f"{word}\n" for word in found), nl=False)
    if style == "text" and not debug:
        return

    present = Lexicon(found or ["a"], grid.language).filter(set(found).__contains__)  # only a filter makes an empty one
    if debug:
        for axis, cells, letters, matches in grids.trace(grid, present, **rules).to_numpy():
            click.echo(f"{axis} {letters} [{_spell(cells)}]: {' '.join(matches) or '-'}", err=style != "text")
    if style != "text":
        table = grids.hunt(grid, present, **rules)
        _print(style, grid, list(table.columns), table.to_numpy().tolist(), list_size=found.list_size, words=found)


@click.command()
@click.argument("word", required=False)
@click.option("--grid", required=True, metavar="FILE", help="The grid's file, or - for standard input.")
@click.option(
    "--snake/--straight", default=None, help="Only snaking or only straight paths.  [default: straight, then snaking]"
)
@_directions_option
@click.option("--qu", is_flag=True, help="Read a q cell as qu.")
@_accents_option
@click.option("--limit", type=int, default=20, help="The most paths to show.")
@click.option("--language", default="en", metavar="CODE", help="The grid's language.")
@output_options
def find(word: str | None, grid: str, language: str, **options: Any) -> None:
    """Show where WORD lies in a grid. The exit status is 1 if it is not there.

    Without a word it keeps asking, until you type exit.
    """
    style = take_style(options)
    if word is None and grid == "-":
        raise click.UsageError("With --grid -, standard input holds the grid. Give the word as an argument.")
    board, rows = _load_grid(grid, language), []
    if word is None and style == "text":
        click.echo(board)
    for sought in _ask() if word is None else [word]:
        try:
            how, paths = _look(board, sought, **options)
        except WordlabError as error:
            if word is not None:
                raise
            click.echo(error, err=True)
            continue
        rows += [[fold(sought, board.language), how, path] for path in paths]
        if style == "text":
            _show_paths(board, sought, how, paths, options)
    if style != "text":
        _print(style, board, ["word", "kind", "path"], rows)
    if word is not None and not rows:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("rows", nargs=-1)
@_grid_option
@click.option("--dimension", type=int, metavar="N", help="The side of a random board.  [default: 4]")
@_seed_option
@click.option("--letters", help="For a random board: uniform, frequencies or dice.  [default: dice, for English]")
@click.option("--min-length", type=int, default=3, help="The shortest word.")
@click.option("--qu/--no-qu", default=True, help="Whether a q cell reads as qu.")
@_accents_option
@output_options
@word_list_options
def boggle(rows: tuple[str, ...], min_length: int, qu: bool, accents: bool, **options: Any) -> None:
    """Solve a Boggle board: the ROWS given, as in "pers latg sine ters", a file, or a random one."""
    style, lexicon = take_style(options), take_lexicon(options)
    language = lexicon.language
    options["letters"] = options["letters"] or ("dice" if language == "en" else "frequencies")
    if rows and any(options[name] is not None for name in ("grid", "dimension", "seed")):
        raise click.UsageError("Give the board's rows, a --grid, or the options of a random board, but only one.")
    grid = Grid("\n".join(rows), language, square=True) if rows else _take_grid(options, lexicon, language, 4)
    table = grids.boggle(grid, lexicon, min_length, qu=qu, accents=accents)
    points = int(table["points"].sum())
    if style != "text":
        _print(style, grid, list(table.columns), table.to_numpy().tolist(), points=points)
        return
    click.echo(f"{grid}\n\n{counted(len(table), 'word')}, {counted(points, 'point')}:")
    click.echo("".join(f"{found.points:3} {found.word}\n" for found in table.itertuples()), nl=False)


def _load_grid(name: str, language: str) -> Grid:
    return Grid.load(sys.stdin.buffer if name == "-" else name, language)


def _take_grid(options: dict[str, Any], words: Lexicon | str, language: str | None, dimension: int) -> Grid:
    language = words.language if isinstance(words, Lexicon) else language or "en"
    if options["grid"] is None:
        side = whole_number("--dimension", dimension if options["dimension"] is None else options["dimension"], 1)
        return Grid.random(side, letters=options["letters"], lexicon=words, language=language, seed=options["seed"])
    if options["dimension"] is not None or options["seed"] is not None:
        raise click.UsageError("--dimension and --seed are for a random grid. Leave them out, or --grid.")
    return _load_grid(options["grid"], language)


def _ask() -> Iterator[str]:
    while True:
        click.echo("Word, or exit: ", nl=False, err=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() == "exit":
            return
        yield from line.split()


def _look(grid: Grid, word: str, snake: bool | None, **options: Any) -> tuple[str, list]:
    if not snake:
        paths = grids.find(grid, word, **options)
        if paths or snake is not None or options["directions"]:
            return "straight", paths
    return "snaking", grids.find(grid, word, snake=True, **options)


def _show_paths(grid: Grid, word: str, how: str, paths: list, options: dict[str, Any]) -> None:
    if not paths:
        hint = " If its q is a Qu cell, add --qu." if "qu" in word.lower() and not options["qu"] else ""
        click.echo(f"{word} is not in the grid{' in a straight line' if how == 'straight' else ''}.{hint}")
        return
    marked = grid.to_text(paths[0])
    click.echo(re.sub(r"\[.+?\]", lambda cell: click.style(cell[0], reverse=True, bold=True), marked))
    more = " or more" if len(paths) == options["limit"] else ""
    click.echo(f"{word}: {counted(len(paths), f'{how} path')}{more}, as row,col from 0. The first is marked.")
    click.echo("\n".join(f"  {_spell(path)}" for path in paths))


def _spell(path: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{row},{col}" for row, col in path)


def _print(style: str, grid: Grid, header: list[str], rows: Sequence[Sequence[Any]], **figures: object) -> None:
    if style == "json":
        found = [dict(zip(header, row, strict=True)) for row in rows]
        rows_or_cells = grid.rows if all(len(row) == grid.shape[1] for row in grid.rows) else grid.cells
        record = {"format_version": FORMAT_VERSION, "grid": rows_or_cells, **figures, "found": found}
        text = json.dumps(record, ensure_ascii=False) + "\n"
    else:
        text = csv_text(header, ([_spell(cell) if isinstance(cell, tuple) else cell for cell in row] for row in rows))
    click.echo(text.encode(), nl=False)
