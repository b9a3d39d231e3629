"""A spell checker's dictionary: the stems of a .dic file, and the forms that the .aff file beside it makes of them."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from wordlab._checks import brief
from wordlab._errors import WordlabError, warn
from wordlab._files.limits import MAX_LINES, check_limit, split_lines
from wordlab._files.source import Source, decode, read_source
from wordlab._files.table import holds_data, tidy
from wordlab._runtime.extras import optional_module
from wordlab._runtime.work import Meter
from wordlab.words._labels.frequencies import common_words

# A count, and soon a stem with its affixes.
_START = re.compile(rb"(?:\xef\xbb\xbf)?\d+ *[\r\n]+(?:[^\r\n,;]*+[\r\n]++){,50}?[^\s/,;]++/\w")
_COMMON = 15_000  # each costs a few milliseconds to look up
_MOST_STEMS, _MOST_RULES = 1_000_000, 500_000  # spylls builds an object for each
_MOST_FORMS = 500_000  # of one stem
_Words = tuple[list[tuple[int, str]], list[str], list[str]]


def is_hunspell(source: Source) -> bool:
    return source.suffix == ".dic" or _START.match(source.content[:5000]) is not None


def read_hunspell(source: Source, language: str, encoding: str | None) -> _Words:
    """The entries, those that are inflected forms, and notes. An entry's line is the number of its stem."""
    path = source.path
    if path and path.suffix == ".dic" and path.with_suffix(".aff").is_file():
        try:
            spylls = optional_module("spylls.hunspell", "Expanding them", "languages")
        except WordlabError as error:
            fix = str(error)
        else:
            for part, most in ((source, _MOST_STEMS), (read_source(path.with_suffix(".aff")), _MOST_RULES)):
                check_limit(part.name, max(map(part.content.count, (b"\n", b"\r"))), most, "lines")
                check_limit(part.name, len(part.content), 100 * most, "bytes")
            return _read_with_affixes(source.name, _open(spylls, path), language)
    else:
        fix = "To expand them, give the path of the .dic file, with its .aff file beside it."
    text, notes = decode(source, language, encoding)
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(source.name, text), 1)]
    found = [(n, tidy(re.split(r"/|\t| \w\w:", line, maxsplit=1)[0])) for n, line in lines if holds_data(line)]
    entries = [(number, stem) for at, (number, stem) in enumerate(found) if stem and (at or not stem.isdigit())]
    notes.append(
        f"{source.name} is a Hunspell dictionary, and its affixes are not expanded: most inflected forms are missing, "
        f"and some stems may be no words. {fix}"
    )
    warn(notes[-1])
    return entries, [], notes


def _read_with_affixes(name: str, dictionary: Any, language: str) -> _Words:
    stems, forms = _expand(name, dictionary)
    notes = []
    if dictionary.aff.COMPOUNDFLAG or dictionary.aff.COMPOUNDBEGIN:
        listed = {word.casefold() for word in (*stems, *forms)}
        others = [word for word in common_words(language, _COMMON) if len(word) > 3 and word.isalpha()]
        with Meter(f"Finding the compounds of {name}", len(others)) as meter:
            for word in others:
                meter.advance()
                # wordfreq writes ß as ss, and a capital is accepted on any word.
                spellings = () if word in listed else dict.fromkeys([word, word.replace("ss", "ß")])
                stems |= {spelling: 0 for spelling in spellings if dictionary.lookup(spelling.capitalize())}
        notes.append(
            f"{name} makes compound words by rule, without end. Only those among the language's {_COMMON:,} "
            "commonest words were taken."
        )
    entries = [(number, word) for word, number in (stems | forms).items()]
    return entries, [word for word in forms if word not in stems], notes


def _open(spylls: Any, path: Path) -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # spylls leaves its files open
            return spylls.Dictionary.from_files(str(path.absolute().with_suffix("")))
    except Exception as error:  # spylls raises whatever its parsing runs into
        raise WordlabError(
            f"Cannot read {path.name} with its .aff file: {error}. Mend that file, or move it away to read the stems."
        ) from None


def _expand(name: str, dictionary: Any) -> tuple[dict[str, int], dict[str, int]]:
    """The stems that stand alone, and the forms with affixes, each with the number of its stem."""
    affixes, words = _Affixes(name, dictionary.aff), dictionary.dic.words
    stems: dict[str, int] = {}
    forms: dict[str, int] = {}
    forbidden: set[str] = set()
    with Meter(f"Expanding {name}", len(words)) as meter:
        for number, word in enumerate(words, 1):
            meter.advance()
            if dictionary.aff.FORBIDDENWORD in word.flags:
                forbidden.update(affixes.forms(word.stem, word.flags))
            elif word.stem and dictionary.aff.ONLYINCOMPOUND not in word.flags:
                for form in affixes.forms(word.stem, word.flags):
                    if form == form.strip("-"):  # not half of a compound
                        (stems if form == word.stem else forms).setdefault(form, number)
    for form in forbidden:  # a stem of its own is still right
        forms.pop(form, None)
    return stems, forms


class _Affixes:
    """Hunspell's rules, run forwards: up to two suffixes and one prefix."""

    def __init__(self, name: str, aff: Any) -> None:
        self.name, self.aff = name, aff
        self.made = 0  # with the repeats, and the halves that are no words
        self.reach = {
            flag: max(max(len(re.sub(r"\[.*?\]", ".", rule.condition)), len(rule.strip)) for rule in rules)
            for flag, rules in aff.SFX.items()
        }
        self.fitting: dict[tuple[str, str], list[Any]] = {}

    def forms(self, stem: str, flags: set[str]) -> list[str]:
        found = list(islice(self._forms(stem, flags), _MOST_FORMS + 1))
        check_limit(self.name, len(found), _MOST_FORMS, f"forms of {brief(stem)}")
        self.made += len(found)
        check_limit(self.name, self.made, MAX_LINES, "inflected forms")
        return list(filter(None, found))

    def _chains(self, stem: str, flags: set[str]) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Each text with its suffixes."""
        yield stem, ()
        for text, suffix in self._suffixed(stem, flags):
            yield text, (suffix,)
            if suffix.flags:
                yield from ((more, (suffix, last)) for more, last in self._suffixed(text, suffix.flags))

    def _forms(self, stem: str, flags: set[str]) -> Iterator[str]:
        """An empty text stands for a chain of suffixes that is no word, so that its work is counted."""
        aff = self.aff
        for text, suffixes in self._chains(stem, flags):
            own = suffixes[-1].flags if suffixes else flags
            added = own | suffixes[0].flags if len(suffixes) > 1 else own
            is_half = aff.CIRCUMFIX in added  # it needs the prefix that is its other half
            yield "" if is_half or aff.NEEDAFFIX in own else text
            offered = aff.PFX.keys() & (flags | added)
            if not offered or not all(suffix.crossproduct for suffix in suffixes):
                continue
            for prefix in (rule for flag in sorted(offered) for rule in aff.PFX[flag]):
                fits = prefix.crossproduct if suffixes else aff.NEEDAFFIX not in prefix.flags
                if not fits or aff.ONLYINCOMPOUND in prefix.flags or (aff.CIRCUMFIX in prefix.flags) != is_half:
                    continue
                if text.startswith(prefix.strip) and prefix.cond_regexp.search(text):
                    prefixed = prefix.add + text[len(prefix.strip) :]
                    yield prefixed
                    if not suffixes:
                        yield from (more for more, _ in self._suffixed(prefixed, prefix.flags))

    def _suffixed(self, text: str, flags: set[str]) -> Iterator[tuple[str, Any]]:
        for flag in sorted(self.reach.keys() & flags) if flags else ():
            ending = text[-self.reach[flag] :]
            if (flag, ending) not in self.fitting:  # words that end alike take the same rules
                self.fitting[flag, ending] = [
                    rule
                    for rule in self.aff.SFX[flag]
                    if ending.endswith(rule.strip)
                    and rule.cond_regexp.search(ending)
                    and self.aff.ONLYINCOMPOUND not in rule.flags
                ]
            for rule in self.fitting[flag, ending]:
                yield text[: len(text) - len(rule.strip)] + rule.add, rule
