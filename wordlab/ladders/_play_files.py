"""Read play logs into records: the game's own downloads, or anyone's table."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.source import Source, as_path, decode, parse_json, read_source
from wordlab._files.table import header_key, parse_numbers, read_table
from wordlab._files.write import check_version, damaged, restore_cell
from wordlab.ladders._game_play import FORMAT, FORMAT_VERSION

# Each field, and the names that its column may have
NAMES = {
    "start": "start start_word from source",
    "target": "target target_word end end_word to goal",
    "chain": "chain path route ladder words",
    "seconds": "seconds time duration secs time_s duration_s",
    "outcome": "outcome result status solved success won completed",
    "player": "player player_id user user_id tester",
    "date": "date day",
    "hints": "hints hints_used",
    "refused": "refused rejected invalid_words",
}
_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".gz")
_BLANKS = ("", "-", "na", "n/a", "nan", "<na>", "null", "none")


class Record(NamedTuple):
    where: str
    fields: dict[str, Any]  # only those that the log has
    saved: dict[str, Any] | None = None  # the head of the download that it comes from


class Reading(NamedTuple):
    columns: dict[str, str]
    language: str
    encoding: str | None
    sheet: str | None


def as_columns(columns: object) -> dict[str, str]:
    given = {} if columns is None else _checks.instance("columns", columns, Mapping, "{'chain': 'words_typed'}")  # type: ignore[type-abstract]
    if given and not given.keys() <= NAMES.keys() and set(map(str, given.values())) <= NAMES.keys():
        given = {field: name for name, field in given.items()}  # as DataFrame.rename has it
    return {_checks.one_of("A key of columns", field, NAMES): str(name) for field, name in given.items()}


def records(logs: object, reading: Reading) -> Iterator[Record]:
    """From a table, a file, a folder, or a list of those."""
    if isinstance(logs, pd.DataFrame):
        rows = [(f"Row {label}", list(row)) for label, *row in logs.itertuples()]
        yield from _from_rows("the table", [str(name) for name in logs.columns], rows, reading)
    elif isinstance(logs, str | os.PathLike) and os.path.isdir(as_path(logs)):  # noqa: PTH112 - this never raises
        files = sorted(
            path for path in as_path(logs).iterdir() if path.suffix.lower() in _SUFFIXES and path.name[0] not in ".~"
        )
        if not files:
            raise WordlabError(f"The folder {logs} has no JSON, CSV or xlsx file. Put the play logs in it.")
        yield from records(files, reading)
    elif isinstance(logs, str | os.PathLike) or hasattr(logs, "read"):
        yield from _from_file(read_source(logs), reading)  # type: ignore[arg-type]
    else:
        items = _checks.several("logs", logs)
        if items and all(isinstance(item, Mapping) for item in items):
            items = [pd.DataFrame(items)]
        for item in items:
            if not isinstance(item, str | os.PathLike | pd.DataFrame) and not hasattr(item, "read"):
                raise WordlabError(f"logs takes files, a folder or a table of plays, not {brief(item)}.")
            yield from records(item, reading)


def _from_file(source: Source, reading: Reading) -> Iterator[Record]:
    text = "" if source.is_workbook else decode(source, reading.language, reading.encoding)[0]
    if re.match(r"\s*\{", text) and f'"{FORMAT}"' in text:
        saved = parse_json(source.name, text)
        check_version(source.name, saved.get("format_version"), FORMAT_VERSION)
        try:
            plays = [{**play, "player": saved["player"]} for play in saved["plays"]]
        except (KeyError, TypeError) as error:
            raise damaged(source.name, error) from None
        for number, play in enumerate(plays, 1):
            yield Record(f"Play {number} of {source.name}", play, saved | {"name": source.name})
        return
    rows = read_table(source, reading.language, reading.encoding, reading.sheet).rows
    if not rows:
        raise WordlabError(f"{source.name} is empty. A play log needs a header, and a row for each play.")
    header = next((row for row in rows[:50] if _is_enough(_places(row.cells, reading.columns))), rows[0])
    body = [(f"Line {row.line}", row.cells) for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    for where, cells in body:
        if any(cells[len(header.cells) :]):
            raise WordlabError(f"{where} of {source.name} has more cells than the header. Put quotes around its chain.")
    yield from _from_rows(
        source.name, header.cells, [(where, list(map(restore_cell, cells))) for where, cells in body], reading
    )


def _places(names: list[str], columns: dict[str, str]) -> dict[str, list[int]]:
    """The columns that could hold each field. A field's own name beats any other."""
    keys, taken = [header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)) for name in names], set(columns.values())
    places = {}
    for field, spellings in NAMES.items():
        if field in columns:
            found = [at for at, name in enumerate(names) if header_key(name) == header_key(columns[field])]
        else:
            wanted = [field] if field in keys else spellings.split()
            found = [at for at, key in enumerate(keys) if key in wanted and names[at] not in taken]
        if found:
            places[field] = found
    return places


def _is_enough(places: dict[str, list[int]]) -> bool:
    return "target" in places and ("chain" in places or {"start", "outcome"} <= places.keys())


def _from_rows(file: str, names: list[str], rows: list[tuple[str, list[Any]]], reading: Reading) -> Iterator[Record]:
    places, have = _places(names, reading.columns), listed([brief(name) for name in names], 12)
    for field in sorted(reading.columns.keys() - places.keys()):
        raise WordlabError(f"There is no column {reading.columns[field]!r} in {file}, which has {have}. Mend columns=.")
    if not _is_enough(places):
        raise WordlabError(
            f"A play log needs a target, and either a chain or a start and an outcome. The columns of {file} are "
            f"{have}. Say which is which, as in columns={{'target': 'goal_word', 'chain': 'typed'}}."
        )
    for field, found in places.items():
        if len(found) > 1:
            both = " and ".join(repr(names[at]) for at in found)
            raise WordlabError(f"In {file}, both {both} could be the {field}. Choose with columns={{{field!r}: ...}}.")
    table = {field: [cells[at] if at < len(cells) else "" for _, cells in rows] for field, (at,) in places.items()}
    for field in table.keys() & {"seconds", "hints"}:
        table[field] = _numbers(
            table[field], [where for where, _ in rows], field, f"the column {names[places[field][0]]!r} of {file}"
        )
    for index, (where, _) in enumerate(rows):
        yield Record(f"{where} of {file}", {field: values[index] for field, values in table.items()})


def is_blank(value: object) -> bool:
    return pd.api.types.is_scalar(value) and (pd.isna(value) or value == "")


def _numbers(cells: list[Any], places: list[str], field: str, column: str) -> list[float | None]:
    texts = [cell.strip() if isinstance(cell, str) else "" for cell in cells]
    parsed = parse_numbers([re.sub(r"\s*(s|secs?|seconds)$", "", text) for text in texts], column.capitalize(), False)
    numbers: list[float | None] = []
    for cell, text, number, where in zip(cells, texts, parsed, places, strict=True):
        if isinstance(cell, pd.Timedelta):
            number = cell.total_seconds()
        elif pd.api.types.is_number(cell) and not is_blank(cell):
            number = float(cell)
        elif field == "seconds" and re.fullmatch(r"(\d+:)?\d+:[0-5]\d(\.\d+)?", text):
            number = sum(float(part) * 60**power for power, part in enumerate(reversed(text.split(":"))))
        elif field == "hints" and text.lower() in ("yes", "true", "no", "false"):
            number = float(text.lower() in ("yes", "true"))
        missing = is_blank(cell) or (isinstance(cell, str) and text.lower() in _BLANKS)
        if not missing and (number is None or not 0 <= number < 1e15):
            raise WordlabError(
                f"{where} of {column} has {brief(cell)}, which is no number of {field}. Mend it, or rename the column."
            )
        numbers.append(number)
    return numbers


def as_items(value: object) -> list[Any]:
    """A cell that holds a list: a real one, one written out by Python or JSON, or words with anything between."""
    if is_blank(value):
        return []
    if not isinstance(value, str):
        return _checks.several("A chain", value)
    if "{" in value:
        try:
            return _checks.several("A list", json.loads(value.replace("'", '"')))
        except (ValueError, RecursionError):
            pass
    return [word for word in re.split(r"""[\s,;|/>→⇒=\[\]()"'–-]+""", value) if word]
