"""The puzzles in a script of the game Pick And Mix, found without running it."""

from __future__ import annotations

import re

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError
from wordlab._files.script import without_comments
from wordlab._files.table import Row
from wordlab._files.write import check_version

SCRIPT_VERSION = 1  # of the module that wordlab writes for the game; the game's own script has none
ADVENT = "adventChallenge"
_DAYS = "dateToChallenge"
NAMES = {"en": "English", "de": "German", "uk": "Ukranian", "id": "Indonesian"}  # as the game spells them
_CODES = {name.lower(): code for code, name in NAMES.items()} | {"ukrainian": "uk", "": "en"}
_BEGUN = re.compile(rf"""(?<![\w$])({_DAYS}\w*+|{ADVENT})\s*+\[\s*+["'`]?([\d./-]*+)["'`]?\s*+\]\s*+=(?!=)""")
_PAIR = re.compile(r"\s*+\{([^{}]{,1000}+)\}")
_FIELD = re.compile(r"""(startWord|endWord)["']?\s*+:\s*+(["'`])(.*?)\2""")
_VERSION = re.compile(r"\bformatVersion\s*+=\s*+(\w*+)")


def names_of(language: str) -> tuple[str, str]:
    """What the script calls a language's words and its days."""
    name = NAMES.get(language, language.title())
    return f"{name.lower()}Words", _DAYS + name


def language_of(name: str) -> str:
    """The code of the language that an array of words or a run of days is named for."""
    name = name.removeprefix(_DAYS).removesuffix("Words").lower()
    return _CODES.get(name, name)


def runs_of(file: str, text: str) -> dict[str, list[Row]]:
    """Rows of date, start and target for each language, and of number, start and target for `ADVENT`."""
    text = without_comments(text)
    runs: dict[str, list[Row]] = {}
    line, counted_to = 1, 0
    for begun in _BEGUN.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, begun.start()), begun.start()
        pair = _PAIR.match(text, begun.end())
        words = {name: word for name, _, word in _FIELD.findall(pair[1] if pair else "")}
        if len(words) < 2:
            found = text[begun.start() : begun.start() + 200].partition("\n")[0]
            raise WordlabError(f"Line {line} of {file} needs a startWord and an endWord in quotes: {brief(found)}.")
        run = runs.setdefault(begun[1], [])
        run.append(Row(line, [begun[2], words["startWord"], words["endWord"]]))
    if runs and (version := _VERSION.search(text)):
        check_version(file, version[1], SCRIPT_VERSION)
    merged: dict[str, list[Row]] = {}
    # A module may have Ukrainian in both spellings. On a date that both have, the game played the usual spelling's.
    for name in sorted(runs, key=lambda name: name.endswith("Ukrainian")):
        key, dates = name if name == ADVENT else language_of(name), {row.cells[0] for row in runs[name]}
        merged[key] = [row for row in merged.get(key, []) if row.cells[0] not in dates] + runs[name]
    return merged


def days_in(file: str, text: str, language: str) -> tuple[list[Row], str]:
    """The rows of one language, and that language. English, the default, gives way to a script's only language."""
    runs = {key: rows for key, rows in runs_of(file, text).items() if key != ADVENT}
    if not runs:
        raise WordlabError(
            f"{file} has no lines such as {_DAYS}English['2027-01-04'] = {{startWord: 'CHAIR', endWord: 'POETS'}}. "
            "If it is an export for a game of another kind, which is not read back, load the .json, .csv or .xlsx."
        )
    if language == "en" and len(runs) == 1:
        (language,) = runs
    if language not in runs:
        raise WordlabError(f"{file} has no puzzles in {language!r}. Give `language=` one of {listed(list(runs), 10)}.")
    return runs[language], language
