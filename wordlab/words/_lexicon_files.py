"""A lexicon from a file, and a lexicon as the table that is saved."""

from __future__ import annotations

import math
from collections.abc import Collection

from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files.numbers import parse_numbers
from wordlab._files.source import Source, as_path
from wordlab._files.write import csv_text, write_bytes, write_text, xlsx_bytes
from wordlab.words._facts import Facts
from wordlab.words._labels.familiarity import Scale, column_scale, wordfreq_scale
from wordlab.words._readers.sifting import FLAGS, MARKS, capitalised_names, sift
from wordlab.words._readers.word_files import FORMAT_VERSION, Options, WordFile, read_word_file
from wordlab.words._text import fold, language_code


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
    if suffix == ".xlsx":
        write_bytes(path, xlsx_bytes(header, rows))
    else:
        write_text(path, csv_text(header, (row + [None] * (len(header) - len(row)) for row in rows)))


def read(source: Source, language: str | None, options: Options) -> tuple[Collection[str], Facts, bool]:
    """The words, their facts, and whether the caller or the file states the language."""
    file = read_word_file(source, options)
    stated = language or file.saved.get("language")
    language = language_code(stated or "en")
    rows, skipped = sift(file.entries, language)
    scale, overrides = _scale_and_flags(file, rows, language, own_scale=options.familiarity is not None)
    names = capitalised_names([entry for _, entry in file.entries], language)
    overrides["proper_noun"] = names | overrides.get("proper_noun", {})
    if not stated and "I" in (text := "".join(entry for _, entry in file.entries)) and ("İ" in text or "ı" in text):
        warn(f"{source.name} has Turkish letters, but its I was read as i. `Pass language='tr'`, or 'en' to keep that.")
    all_skipped = tuple(sorted([*file.skipped, *skipped]))
    return rows, Facts(source.name, language, scale, overrides, all_skipped, tuple(file.notes)), bool(stated)


def _scale_and_flags(
    file: WordFile, rows: dict[str, int], language: str, own_scale: bool
) -> tuple[Scale, dict[str, dict[str, bool]]]:
    scale = wordfreq_scale(refined=not own_scale)
    if file.score_column and file.scores:
        scored = zip((fold(text, language) for _, text in file.entries), file.scores, strict=True)
        scale = column_scale(file.score_column, ((w, s) for w, s in scored if w in rows and s is not None))
    overrides = {
        flag: {word: verdict for word, row in rows.items() if (verdict := verdicts[row]) is not None}
        for flag, verdicts in file.flags.items()
    }
    if file.saved:
        also_blocked = fold(file.saved.get("also_blocked", ""), language).split()
        overrides.setdefault("blocked", {}).update(dict.fromkeys(also_blocked, True))
        marks = overrides.pop("familiar", {})
        if not own_scale:
            threshold = parse_numbers([file.saved.get("familiar_from", "")], "familiar_from", whole=False)[0]
            name = file.saved.get("scale") or scale.name
            scale = Scale(name, scale.scores or {}, math.inf if threshold is None else threshold)
            # Only the marks that go against the scale were made by hand.
            overrides["familiar"] = {
                word: mark
                for word, mark in marks.items()
                if mark != (scale.score(word, language) >= scale.familiar_from)
            }
    return scale, overrides
