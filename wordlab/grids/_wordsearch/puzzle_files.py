"""A word search as text, CSV and JSON."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Callable
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.limits import check_limit
from wordlab._files.source import Source, decode
from wordlab._files.write import check_version, csv_text, damaged
from wordlab.grids._board.grid import Grid
from wordlab.grids._board.lines import path_of
from wordlab.grids._board.parsing import HOLE, PUZZLE_VERSION
from wordlab.grids._wordsearch.difficulty import as_weights
from wordlab.grids._wordsearch.entries import MAX_WORDS
from wordlab.grids._wordsearch.record import Placed, Record
from wordlab.grids._wordsearch.shapes import MAX_SIDE
from wordlab.words._text import as_word, fault, letters, upper

FORMAT = "wordlab-word-search"


def _text(puzzle: Record, key: bool) -> str:
    board = puzzle.grid.to_text(puzzle.answer_cells if puzzle.mark_answer else ()).replace(HOLE, " ")
    parts = [puzzle.title, board, textwrap.fill(", ".join(puzzle.words.values()), 80), puzzle.instructions]
    if key:
        lines = [f"{word.text}: row {word.row}, column {word.col}, {word.direction}" for word in puzzle._placed]
        lines += [f"Hidden answer: {puzzle.answer}"] * (puzzle.answer is not None)
        lines += [f"Left out: {word} ({reason})" for word, reason in puzzle.unplaced.items()]
        parts.append("\n".join(["Key, counting from 0", *lines, *puzzle.notes]))
    return "\n\n".join(filter(None, parts)) + "\n"


def _csv(puzzle: Record, key: bool) -> str:
    grid = puzzle.grid
    rows: list[list[object]] = [
        [upper(letter, grid.language).replace(HOLE, "") for letter in row] for row in grid._cells
    ]
    rows += [[], ["word", "row", "col", "direction"] if key else ["word"]]
    rows += [[word.text, word.row, word.col, word.direction] if key else [word.text] for word in puzzle._placed]
    rows.append([])
    if puzzle.answer is not None and (key or puzzle.mark_answer):
        rows.append(["answer_cells", *(f"{row} {col}" for row, col in puzzle.answer_cells)])
    if puzzle.answer is not None and key:
        rows.append(["answer", puzzle.answer])
    rows += [["left_out", word, reason] for word, reason in puzzle.unplaced.items() if key]
    return csv_text([puzzle.title], [*rows, ["format_version", PUZZLE_VERSION]])


def _json(puzzle: Record, key: bool) -> str:
    saved = {"format": FORMAT, "format_version": PUZZLE_VERSION, "title": puzzle.title}
    saved |= {"language": puzzle.grid.language, "grid": puzzle.grid.rows}
    saved["words"] = [placed._asdict() for placed in puzzle._placed]
    for name in ("unplaced", "answer", "answer_cells", "mark_answer", "notes", "settings"):
        saved[name] = getattr(puzzle, name)
    return json.dumps(saved, ensure_ascii=False, indent=1) + "\n"


WRITERS: dict[str, Callable[[Record, bool], str]] = {"txt": _text, "csv": _csv, "json": _json}


def read_fields(source: Source) -> dict[str, Any]:
    """The fields of the puzzle that a file holds, after a check of its key against its grid."""
    text = "" if source.is_workbook else decode(source)[0]
    saved = parse_json(source.name, text) if looks_like_json(text) else None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise WordlabError(f"{source.name} is not a saved word search. Load the .json file that Puzzle.save wrote.")
    check_version(source.name, saved.get("format_version"), PUZZLE_VERSION)
    try:
        grid = Grid(saved["grid"], saved["language"])
        check_limit("The grid", max(grid.shape), MAX_SIDE, "rows or columns")
        check_limit("The list", len(saved["words"]), 2 * MAX_WORDS, "words")  # a pool adds to the listed ones
        words = [_read_word(record, grid) for record in saved["words"]]
        unplaced, settings, answer = dict(saved["unplaced"]), dict(saved["settings"]), saved["answer"]
        notes = _checks.instance("notes", saved["notes"], list, "[]")
        texts = [saved["title"], "" if answer is None else answer, *notes, *unplaced, *unplaced.values()]
        for text in [*texts, *(word.text for word in words)]:
            _checks.instance("A title, a word or a note", text, str, "'otter'")
        as_weights(settings.get("weights"))
        return {
            "grid": grid,
            "_placed": tuple(words),
            "title": saved["title"],
            "unplaced": unplaced,
            "answer": answer,
            "answer_cells": tuple(map(grid._check, saved["answer_cells"])),
            "mark_answer": _checks.flag("mark_answer", saved["mark_answer"]),
            "notes": tuple(notes),
            "settings": settings,
        }
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError, WordlabError) as error:
        raise damaged(source.name, error) from None


def _read_word(record: dict[str, Any], grid: Grid) -> Placed:
    word, text, row, col, direction = (record[name] for name in Placed._fields)
    word, (row, col) = as_word(word, grid.language), grid._check((row, col))
    spelt = [grid[cell] for cell in path_of(word, row, col, direction)]
    if fault(word) or len(spelt) < 2 or spelt != list(letters(word)):
        raise WordlabError(f"{_checks.brief(word)} is not where the key says.")
    return Placed(word, text, row, col, direction)
