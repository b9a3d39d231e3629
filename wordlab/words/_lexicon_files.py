"""A lexicon from a file, and a lexicon as the table that is saved."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from functools import partial
from itertools import chain

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.numbers import BLANKS, is_number, parse_numbers
from wordlab._files.source import Source, as_path
from wordlab._files.table import mostly, read_table
from wordlab._files.write import check_version, csv_text, write_bytes, write_text, xlsx_bytes
from wordlab.words._facts import Facts
from wordlab.words._labels.familiarity import Scale, column_scale, wordfreq_scale
from wordlab.words._readers.entry import REMARK
from wordlab.words._readers.layout import SCORE_NAMES, Layout, Options
from wordlab.words._readers.sifting import FLAGS, MARKS, capitalised_names, sift
from wordlab.words._readers.word_files import read_word_file
from wordlab.words._text import fault, fold, language_code

FORMAT_VERSION = 2
_Flags = dict[str, bool]  # by word
_Scores = tuple[str, dict[int, float | None]]  # the name of a column, and its numbers by line
_WHOLE = {"count": True, "occurrences": True, "rank": True, "level": True, "zipf": False}
_YES = {"true", "yes", "y", "1", "1.0", "x", "wahr", "ja", "vrai", "oui"}
_NO = {"false", "no", "n", "0", "0.0", "falsch", "nein", "faux", "non"}
# Other names for a column of frequencies, such as FREQcount. In a class, a band or a rank, less is commoner.
_FREQUENCY = re.compile(r"(?!.*(class|klass|band|ran[gk]))(.*freq|fréq|frec|frek|häufig|haeufig|anzahl|частот|subtlwf)")


def save(path: object, rows: list[list[object]], facts: Facts) -> None:
    """Each row is a word, its familiarity, yes or no for each flag, and yes or nothing for each mark."""
    suffix = as_path(path).suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise WordlabError(f"A word list is saved as a table. End the name {brief(str(path))} in .csv or .xlsx.")
    if not rows:
        raise WordlabError("The word list is empty, so there is nothing to save. Loosen the filter that made it.")
    blocked = {word for word, verdict in facts.overrides.get("blocked", {}).items() if verdict}
    whole_list = {
        "language": facts.language,
        "scale": facts.scale.name,
        "familiar_from": facts.scale.familiar_from,
        "also_blocked": " ".join(sorted(blocked.difference(row[0] for row in rows))),
        "format_version": FORMAT_VERSION,
    }
    header = ["word", "familiarity", *FLAGS, *MARKS, *whole_list]
    rows[0] += whole_list.values()
    holds = partial(_holds, rows, blocked, facts)
    if suffix == ".xlsx":
        write_bytes(path, xlsx_bytes(header, rows), holds)
    else:
        write_text(path, csv_text(header, (row + [None] * (len(header) - len(row)) for row in rows)), holds)


def _holds(rows: list[list[object]], blocked: set[str], facts: Facts, old: Source) -> bool:
    """Whether this list has each word of a saved one, with the same score and flags, but for its own edits."""
    header, *saved = read_table(old).rows
    records = [dict(zip(header.cells, row.cells, strict=False)) for row in saved]
    scores = parse_numbers([record.get("familiarity", "") for record in records], old.name, whole=False)
    before = {
        (record.get("word"), score, *(record.get(name) or None for name in (*FLAGS, *MARKS)))
        for record, score in zip(records, scores, strict=True)
    }
    after = {tuple(row[: 2 + len(FLAGS) + len(MARKS)]) for row in rows}
    unblocked = {word for record in records for word in record.get("also_blocked", "").split()} - blocked
    return {row[0] for row in before - after} | unblocked <= set(chain(*facts.edits.values()))


def read(source: Source, language: str | None, options: Options) -> tuple[Collection[str], Facts, bool]:
    """The words, their facts, and whether the caller or the file states the language."""
    file = read_word_file(source, options)
    layout, texts, saved = file.layout, [entry.text for entry in file.entries], _read_saved(file.layout)
    stated = language or saved.get("language")
    language = language_code(stated or "en")
    places, skipped = sift((entry[:2] for entry in file.entries), language)
    own_scale, notes = options.familiarity is not None, list(file.notes)
    scale = wordfreq_scale(refined=not own_scale)
    if column := _score_column(layout, "familiarity" if saved and not own_scale else options.familiarity, notes):
        name, scores = column
        scored = ((fold(entry.text, language), scores.get(entry.line)) for entry in file.entries)
        scale = column_scale(name, ((word, score) for word, score in scored if word in places and score is not None))
    overrides = {"inflected": {fold(text, language): True for text in file.inflected}} if file.inflected else {}
    for flag in filter(layout.names.__contains__, (*FLAGS, *MARKS)):
        verdicts, lines = _read_flags(layout, flag), ((word, file.entries[at].line) for word, at in places.items())
        overrides[flag] = {word: verdicts[line] for word, line in lines if line in verdicts}
    overrides["proper_noun"] = capitalised_names(texts, language) | overrides.get("proper_noun", {})
    if saved:
        also_blocked = fold(saved.get("also_blocked", ""), language).split()
        overrides.setdefault("blocked", {}).update(dict.fromkeys(also_blocked, True))
        marks = overrides.pop("familiar", {})
        if not own_scale:
            scale, overrides["familiar"] = _saved_scale(saved, scale, marks, language)
    if not stated and "I" in (text := "".join(texts)) and ("İ" in text or "ı" in text):
        warn(f"{source.name} has Turkish letters, but its I was read as i. `Pass language='tr'`, or 'en' to keep that.")
    all_skipped = tuple(sorted([*file.skipped, *skipped]))
    return places, Facts(source.name, language, scale, overrides, all_skipped, tuple(notes)), bool(stated)


def _read_saved(layout: Layout) -> dict[str, str]:
    """What `save` wrote about the whole list."""
    if not {"word", "format_version"} <= set(layout.names) or not layout.body:
        return {}
    columns = enumerate(layout.names[:100])
    saved = {name: next(filter(None, (row.written(at) for row in layout.body)), "") for at, name in columns}
    check_version(layout.name, saved.get("format_version"), FORMAT_VERSION)
    return saved


def _saved_scale(saved: dict[str, str], scale: Scale, marks: _Flags, language: str) -> tuple[Scale, _Flags]:
    """The scale, and the marks that go against it. Only those were made by hand."""
    threshold = parse_numbers([saved.get("familiar_from", "")], "familiar_from", whole=False)[0]
    scale = Scale(saved.get("scale") or scale.name, scale.scores or {}, math.inf if threshold is None else threshold)
    return scale, {w: mark for w, mark in marks.items() if mark != (scale.score(w, language) >= scale.familiar_from)}


def _score_column(layout: Layout, wanted: str | int | None, notes: list[str]) -> _Scores | None:
    """The column of familiarity. Numbers that go unused are noted."""
    names, sample = layout.names, layout.sample
    numeric = [name for at, name in enumerate(names[:100]) if name and mostly([is_number(r.cell(at)) for r in sample])]
    likely = chain(filter(names.__contains__, SCORE_NAMES), (name for name in numeric if "zipf" in name))
    chosen = next(chain(likely, filter(_FREQUENCY.match, numeric)), None) if wanted is None else wanted
    if chosen is not None and chosen != "wordfreq":
        name, scores = _read_scores(layout, layout.find("familiarity", chosen))
        # Lists often give every word a 1, which says nothing.
        if wanted is not None or len(scores) == 1 or len(set(scores.values())) > 1:
            return name, scores
    if wanted is None and (unused := [name for name in numeric if name not in (*FLAGS, *MARKS)]):
        notes.append(
            f"The numbers under {listed(list(map(repr, unused)))} were not used. If they say how well known each word "
            f"is, `pass familiarity={unused[0]!r}`."
        )
    # Without a header they could be counts, ranks or lengths. Numbers before the words just number the rows.
    if wanted is None and not names and mostly([not fault(row.cell(0)) and is_number(row.cell(1)) for row in sample]):
        warn(
            f"{layout.name} has numbers beside its words, but no header says what they are. If they are "
            "frequencies, `pass familiarity=1`. To do without them, `pass familiarity='wordfreq'`."
        )
    return None


def _read_scores(layout: Layout, column: int) -> _Scores:
    name = layout.names[column] if column < len(layout.names) else f"column {column}"
    cells = [REMARK.sub("", row.cell(column)) for row in layout.body]
    scores = parse_numbers(cells, f"The column {name!r} of {layout.name}", _WHOLE.get(name, "count" in name or None))
    for row, cell, score in zip(layout.body, cells, scores, strict=True):
        if score is None and cell.lower() not in BLANKS and not all(map(fault, row.cells)):
            raise WordlabError(
                f"Line {row.line} of {layout.name}: {brief(cell)} in the column {name!r} is not a number. "
                "Mend it, or ignore the column with `familiarity='wordfreq'`."
            )
    return name, {row.line: score for row, score in zip(layout.body, scores, strict=True)}


def _read_flags(layout: Layout, name: str) -> dict[int, bool]:
    """By line."""
    column = layout.names.index(name)
    cells = {row.line: cell.lower() for row in layout.body if (cell := row.cell(column))}
    for line, cell in cells.items():
        if cell not in _YES and cell not in _NO:
            raise WordlabError(f"Line {line} of {layout.name}: {brief(cell)} in the column {name!r} must be yes or no.")
    return {line: cell in _YES for line, cell in cells.items()}
