"""Tell the headings of a list from its entries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import compress, pairwise

from wordlab._checks import brief, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.table import mostly, tidy
from wordlab.words._readers.entry import Entry, cut_line, split_entry

_ABOUT = re.compile(
    r"^[A-Z].* (?i:words|vocabulary)\b|(?i:(challenge|bonus|spelling|sight|review) words|(word|spelling|vocab\w*) list"
    r"|\b(week|unit|lesson|list|puzzle|grade) #?\d|week of .*\d)"
)
_MORE = ("Words", "Bonus", "Challenge", "Review")  # before a colon, and more words
_LABELS = ("theme", "title", "topic", "category", "directions", "instructions")


def stand_out(heads: Sequence[str], others: Sequence[str]) -> bool:
    """Whether each head is written otherwise than most of the others: by its capitals, a number or a colon."""
    usual = Counter(map(_style, others)).most_common(1)
    return bool(usual) and all(any(style) and style != usual[0][0] for style in map(_style, heads))


def _style(text: str) -> tuple[bool, ...]:
    return text[:1].isupper(), text.isupper(), any(map(str.isdigit, text)), text.endswith(":")


def is_sentence(text: str) -> bool:
    return text.count(" ") > 2 and re.search(r"[a-z]{3}[.!?]$", text) is not None


def under_headings(name: str, entries: list[Entry], starts: Collection[int], book: bool) -> tuple[str, list[Entry]]:
    """The title, and the entries with their headings as themes. `starts` are the lines that follow a blank one."""
    entries = _spread(entries, book)
    marks = [entry.mark for entry in entries if entry.mark]
    is_numbered = len(marks) > 1 and 2 * len(marks) >= len(entries)
    guessed = () if is_numbered or not entries else _guessed(name, entries, starts, book)
    headings, kept, theme, mark = [], list[Entry](), "", ""
    for entry, after in pairwise([*entries, Entry(0, "")]):
        is_label = entry.text.lower() in _LABELS and entry.clue and not entry.mark and after.text and not after.clue
        is_heading = entry.text.endswith(":") or is_label or entry.line in guessed
        if is_numbered and not entry.mark:
            opens = entry.line in starts or after.mark == marks[0] or _ABOUT.search(entry.text)
            is_heading = is_heading or not kept or bool(after.mark and opens)
        elif book and _counts(entry.mark) and not _counts(after.mark) and (after.mark or not is_numbered):
            # A list within a list
            is_heading = is_heading or not (entry.clue or after.clue or not after.text or after.text.count(" ") > 1)
        if is_heading:
            headings.append(entry.clue if is_label else ": ".join(filter(None, (entry.text.rstrip(":"), entry.clue))))
            theme, mark = theme if theme and is_sentence(headings[-1]) else headings[-1], ""
            continue
        if is_numbered and mark and entry.line != kept[-1].line and _counts(entry.mark) != _counts(mark):
            raise WordlabError(
                f"Line {entry.line} of {name}: {brief(entry.text)} is not numbered as the entry above it is. Number "
                "it alike, put it after that entry and a colon if it is a clue, or end it with a colon if a heading."
            )
        kept.append(entry._replace(theme=theme) if theme else entry)
        mark = entry.mark or mark
    if len({entry.theme for entry in kept}) < 2:
        return headings[0] if headings else "", [entry._replace(theme="") for entry in kept] if headings else kept
    return headings[0] if headings[0] != kept[0].theme != "" else "", kept


def _counts(mark: str) -> bool | None:
    return any(map(str.isdigit, mark)) if mark else None


def _spread(entries: list[Entry], book: bool) -> list[Entry]:
    """With "Pets: cat, dog" as a heading and its list, where a book has only such lines, or it is all there is."""
    lists = [[tidy(cell) for cell in cut_line(entry.clue)] if entry.clue else [] for entry in entries]
    short = [len(cells) > 1 and mostly([" " not in cell for cell in cells]) for cells in lists]
    every, spread = all(short) and (book or len(entries) == 1), []
    is_clued = mostly([bool(entry.clue) and entry.text.lower() not in (*_LABELS, "words") for entry in entries])
    for entry, cells, is_short in zip(entries, lists, short, strict=True):
        if cells and entry.text in _MORE and not is_clued:
            spread += [split_entry(entry.line, cell) for cell in cells if cell]
        elif is_short and (every or _ABOUT.search(entry.text)):
            spread += [split_entry(entry.line, cell) for cell in [f"{entry.text}:", *cells] if cell]
        else:
            spread.append(entry)
    return spread


def _guessed(name: str, entries: list[Entry], starts: Collection[int], book: bool) -> set[int]:
    """The lines that speak of the list, or top a block unlike them. They could be words, so a warning names them."""
    lines = Counter(entry.line for entry in entries)

    def is_plain(entry: Entry) -> bool:
        return lines[entry.line] == 1 and not entry.clue and not entry.mark and not entry.text.endswith(":")

    # In a book, capitals alone may part the lists: two lines or more follow each that is written as the first is.
    alike = [_style(entry.text) == _style(entries[0].text) and entry.text[0].isupper() for entry in entries]
    is_parted = book and re.fullmatch("(Hww++){2,}+", "".join("H" if is_alike else "w" for is_alike in alike))
    if is_parted and not any(entry.line in starts for entry in entries[1:]):
        starts = {entry.line for entry in compress(entries, alike)}
    blocks = [[entries[0]]]
    for (before, entry), after in zip(pairwise(entries), [*entries[2:], Entry(0, "")], strict=False):
        tops_a_line = lines[after.line] > 1 and is_plain(entry) and stand_out([entry.text], [after.text])
        blocks += [[]] if before.line != entry.line in starts or tops_a_line else []
        blocks[-1].append(entry)
    long = [block for block in blocks if len(block) > 2]
    heads = [block[0] for block in long if is_plain(block[0])]
    is_even = len(heads) == len(long) > 1  # every block could have a heading
    if not (is_even and stand_out([head.text for head in heads], [one.text for block in long for one in block[1:]])):
        heads = [h for h, *rest in long if is_plain(h) and h.text[0].isupper() and not any(map(is_plain, rest))]
    lone = (one for one, after in pairwise(entries) if lines[one.line] == 1 and not (one.clue and after.clue))
    about = [one for one in lone if " " in one.text and _ABOUT.search(one.text)]
    heads += [one for one in about if not one.mark]
    is_letterhead = blocks[0][-1] in about or (entries[0].text == "Name" and entries[0].clue)
    if is_letterhead and 1 < len(blocks[0]) < 4 and len(blocks) > 1:
        heads += blocks[0]
    if len(blocks[0]) == 1:  # lone lines, each above a block
        heads += [block[0] for block, below in pairwise(blocks) if len(block) == 1 < len(below) and is_plain(block[0])]
    if heads := sorted({head for head in heads if not head.text.endswith(":")}):
        role = "the title" if heads[0] is entries[0] else "a heading"
        role = "were taken as headings" if heads[1:] else f"was taken as {role}"
        warn(f"{listed([brief(h.text) for h in heads], 3)} {role}. If that is wrong, put such words among the others.")
    elif book and is_even and all(block[0].text[0].isupper() for block in long):
        raise WordlabError(
            f"{name} has several lists, and {brief(long[0][0].text)} could be a heading or a word. "
            "End each heading with a colon, or remove the blank lines to make one puzzle."
        )
    return {head.line for head in heads}
