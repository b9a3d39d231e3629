"""A word search as text, CSV, JSON, ipuz, and a web page that plays."""

from __future__ import annotations

import json
import textwrap
from html import escape
from importlib.resources import files
from typing import Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.json_text import looks_like_json, parse_json
from wordlab._files.kinds import check_kind
from wordlab._files.limits import check_limit
from wordlab._files.source import Source, decode
from wordlab._files.write import check_version, csv_text, damaged
from wordlab.grids._board.grid import Grid, from_cells
from wordlab.grids._board.lines import DIRECTIONS
from wordlab.grids._board.parsing import PUZZLE_VERSION, saved_rows
from wordlab.grids._board.spelling import HOLE, bare
from wordlab.grids._wordsearch.difficulty import as_weights
from wordlab.grids._wordsearch.entries import MAX_WORDS
from wordlab.grids._wordsearch.record import SWITCHES, WORD_LISTS, Placed, Record
from wordlab.grids._wordsearch.shapes import MAX_SIDE
from wordlab.words._text import as_word, fold

FORMAT = "wordlab-word-search"


def _text(puzzle: Record, key: bool) -> str:
    board = puzzle.grid.to_text(puzzle.answer_cells if puzzle.mark_answer else ())
    if puzzle.settings.get("lower_case"):
        board = fold(f"|{board}", puzzle.grid.language)[1:]
    shown = list(puzzle.printed_list.values())
    if puzzle.settings.get("word_list") == "clues":
        words = "\n".join(f"{n}. {clue}" for n, clue in enumerate(shown, 1))
    else:
        words = textwrap.fill(", ".join(shown), 80)
    parts = [puzzle.title, board.replace(HOLE, " "), words, puzzle.instructions]
    if key:
        lines = ["{}: row {}, column {}, {}".format(word.text, *_where(puzzle, word)) for word in puzzle._placed]
        lines += [f"Hidden answer: {puzzle.answer}"] * (puzzle.answer is not None)
        lines += [f"Left out: {word} ({reason})" for word, reason in puzzle.unplaced.items()]
        parts.append("\n".join(["Key, counting from 0", *lines, *puzzle.notes]))
    return "\n\n".join(filter(None, parts)) + "\n"


def _where(puzzle: Record, word: Placed) -> tuple[int, int, str]:
    """The first cell and the direction. A snake has one for each step."""
    return *word.path[0], " ".join(word.directions if puzzle.settings.get("snake") else word.directions[:1])


def _csv(puzzle: Record, key: bool) -> str:
    rows: list[list[Any]] = [*puzzle._printed_rows(), []]
    clues = puzzle.printed_list if puzzle.settings.get("word_list") == "clues" else {}
    if key:
        rows.append(["word", "row", "col", "direction", *["clue"] * bool(clues)])
        rows += [[one.text, *_where(puzzle, one), *[clues.get(one.word)] * bool(clues)] for one in puzzle._placed]
    else:
        rows.append(["clue" if clues else "word"])
        rows += [[text] for text in puzzle.printed_list.values() or [puzzle.instructions]]
    rows.append([])
    if puzzle.answer is not None and (key or puzzle.mark_answer):
        rows.append(["answer_cells", *(f"{row} {col}" for row, col in puzzle.answer_cells)])
    if puzzle.answer is not None and key:
        rows.append(["answer", puzzle.answer])
    rows += [["left_out", word, reason] for word, reason in puzzle.unplaced.items() if key]
    return csv_text([puzzle.title], [*rows, ["format_version", PUZZLE_VERSION]])


def _json(puzzle: Record, key: bool) -> str:
    saved: dict[str, Any] = {
        "format": FORMAT,
        "format_version": PUZZLE_VERSION,
        "title": puzzle.title,
        "language": puzzle.grid.language,
        "grid": puzzle.grid.cells,
    }
    saved["words"] = [
        {"word": one.word, "text": one.text}
        | dict(zip(("row", "col", "direction"), _where(puzzle, one), strict=True))
        | ({"clue": one.clue} if one.clue else {})
        for one in puzzle._placed
    ]
    for name in ("unplaced", "answer", "answer_cells", "mark_answer", "notes", "settings"):
        saved[name] = getattr(puzzle, name)
    return json.dumps(saved, ensure_ascii=False, indent=1) + "\n"


def _ipuz(puzzle: Record, key: bool) -> str:
    """The word search of ipuz.org, whose texts are HTML and whose cells are [column, row], from 1."""
    rows: list[list[Any]] = [[cell or None for cell in row] for row in puzzle._printed_rows()]
    solution = {
        "".join(rows[row][col] for row, col in path): {"cells": [[col + 1, row + 1] for row, col in path]}
        for path in puzzle.paths.values()
    }
    for row, col in puzzle.answer_cells if puzzle.mark_answer else ():
        rows[row][col] = {"value": rows[row][col], "style": "marked"}
    kind = puzzle.settings.get("word_list")
    intro = [puzzle.instructions, *(puzzle.printed_list.values() if kind == "clues" else ())]
    saved = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/wordsearch#1"],
        "origin": "wordlab",
        "empty": HOLE,  # the default is 0, which a cell may hold
        "title": escape(puzzle.title, quote=False),
        "intro": "<br/>".join(escape(line, quote=False) for line in intro if line),
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "styles": {"marked": {"shapebg": "circle"}},
        "puzzle": rows,
        "solution": solution,
        "showanswers": "after" if kind else "during",
        "zigzag": bool(puzzle.settings.get("snake")),
    }
    return json.dumps(saved, ensure_ascii=False) + "\n"


def _html(puzzle: Record, key: bool) -> str:
    shown, texts, paths = puzzle.printed_list, puzzle.words, puzzle.paths
    content = {
        "format_version": PUZZLE_VERSION,
        "language": puzzle.grid.language,
        "rows": puzzle._printed_rows(),
        "words": [{"text": texts[word], "shown": shown.get(word), "path": paths[word]} for word in shown or texts],
        "word_list": puzzle.settings.get("word_list", "words"),
        **{name: bool(puzzle.settings.get(name)) for name in SWITCHES},
        **{name: getattr(puzzle, name) for name in ("title", "instructions", "answer", "answer_cells", "mark_answer")},
    }
    page = files("wordlab.grids._wordsearch").joinpath("play.html").read_text(encoding="utf-8")
    return page.replace("PUZZLE", json.dumps(content).replace("<", "\\u003c"))


WRITERS = {"txt": _text, "json": _json, "csv": _csv, "html": _html, "ipuz": _ipuz}


def read_fields(source: Source) -> dict[str, Any]:
    """The fields of the puzzle that a file holds, after a check of its key against its grid."""
    check_kind(source, FORMAT)
    text = "" if source.is_workbook else decode(source)[0]
    saved = parse_json(source.name, text) if looks_like_json(text) else None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise WordlabError(f"{source.name} is not a saved word search. Load the .json file that Puzzle.save wrote.")
    check_version(source.name, saved.get("format_version"), PUZZLE_VERSION)
    try:
        grid, accents = Grid(saved_rows(saved), saved["language"]), saved["settings"].get("accents") is not False
        check_limit("The grid", max(grid.shape), MAX_SIDE, "rows or columns")
        grid = from_cells(grid._flat(), grid.shape[1], grid.language, accents)
        check_limit("The list", len(saved["words"]), 2 * MAX_WORDS, "words")  # a pool adds to the listed ones
        unplaced, settings, answer = dict(saved["unplaced"]), dict(saved["settings"]), saved["answer"]
        words = [_read_word(record, grid, bool(settings.get("snake"))) for record in saved["words"]]
        _checks.one_of("word_list", settings.get("word_list", "words"), WORD_LISTS)
        notes = _checks.instance("notes", saved["notes"], list, "[]")
        texts = [saved["title"], "" if answer is None else answer, *notes, *unplaced, *unplaced.values()]
        for text in [*texts, *(text for word in words for text in (word.text, word.clue))]:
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
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise damaged(source.name, error) from None


def _read_word(record: dict[str, Any], grid: Grid, snake: bool) -> Placed:
    word, path = as_word(record["word"], grid.language), [grid._check((record["row"], record["col"]))]
    steps, spelled = [DIRECTIONS[name] for name in record["direction"].split()], grid[path[0]]
    for down, across in steps if snake else steps[:1] * len(word):
        if len(spelled) < len(word):
            path.append((path[-1][0] + down, path[-1][1] + across))
            spelled += grid[path[-1]]
    if bare(spelled) != bare(word) or not 2 <= len(path) == len(set(path)) or HOLE in word:
        raise WordlabError(f"{_checks.brief(word)} is not where the key says.")
    return Placed(word, record["text"], tuple(path), record.get("clue", ""))
