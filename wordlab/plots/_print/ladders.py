"""Ladders on paper: the rules with an example, the puzzles, and the answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordlab._checks import counted
from wordlab._figures.design import Binder, Box, Design
from wordlab._figures.typesetting import LEADING, Page, rectangle
from wordlab.ladders._game.paper import MOST_ANSWERS, Ladder, Ladders, Word
from wordlab.words._text import is_right_to_left

_LETTER = 0.6  # the type size for each point of a box
_BOX = (20.0, 36.0)  # a box's side: the least that a pencil needs, and the most
_PITCH = 1.16  # from one rung to the next, in boxes
_LAYOUTS = ((2, 3), (2, 2), (1, 3), (1, 2), (1, 1))  # ladders across a page and down it
_GIVEN = 0.88  # the grey behind the start and the target


def all_text(ladders: Ladders) -> str:
    words = (*ladders.example, *(word for ladder in ladders.puzzles for word in ladder.answer))
    return "".join([ladders.rule, *map("".join, words), *(clue for one in ladders.puzzles for clue in one.clues)])


def lay_out(ladders: Ladders, title: str, rules: str, is_book: bool, has_keys: bool, design: Design) -> list[Page]:
    """A book has a title page and a page of rules. A sheet has both above its first ladders."""
    puzzles, leftwards = ladders.puzzles, is_right_to_left(ladders.puzzles[0].answer[0][0])
    pages: list[Page] = []
    for _ in range(2):  # the gutter depends on the number of pages
        binder = Binder(design, len(pages) * is_book, leftwards)
        if is_book:
            binder.title_page(title, counted(len(puzzles), "puzzle"))
            page, box = binder.paragraphs(*binder.heading("How to Solve"), rules, design.type(13))
            _example(binder, page, box, ladders)
            binder.to_even()
            _puzzles(binder, *binder.add(), puzzles)
        else:
            example = ", ".join(map("".join, ladders.example))
            text = " ".join(rules.splitlines()) + f" For example: {example}." * bool(example)
            _puzzles(binder, *binder.paragraphs(*binder.heading(title), text, design.type(11)), puzzles)
        if has_keys:
            _answers(binder, puzzles)
        if is_book:
            binder.to_even()
        pages = binder.pages
    return pages


def describe(ladders: Ladders, is_book: bool, has_keys: bool) -> str:
    """The instructions say only what is true of these puzzles."""
    said = [
        "Get from the top word to the bottom word. Write one word on each rung, and use no word twice.",
        f"Each word is one step from the word above it. {ladders.rule}",
    ]
    if len({len(word) for one in ladders.puzzles for word in one.answer}) > 1:
        said.append("A rung has a box for each letter of its word.")
    if any(any(shown) for one in ladders.puzzles for shown in one.shown[1:-1]):
        said.append("Some letters are given.")
    if any(any(one.clues) for one in ladders.puzzles):
        said.append("A clue stands beside its rung.")
    if is_book and any(one.level for one in ladders.puzzles):
        said.append("Level 1 is the easiest.")
    if is_book and has_keys:
        others = " A ladder may have others, and any that follows the rules is right."
        said.append("The answers are at the back." + others * any(one.answers > 1 for one in ladders.puzzles))
    return "\n".join([*said[:2], " ".join(said[2:])])


def _example(binder: Binder, page: Page, box: Box, ladders: Ladders) -> None:
    if not (words := ladders.example):
        return
    changes = [_change(*pair) for pair in pairwise(words)]
    example = Ladder(words, words, ["", *changes], "", 1, len(changes))
    if _side(binder.design, box, example) < _least_side(binder.design):
        page, box = binder.add()
    _draw(binder, page, box, example, "An example", min(28, _side(binder.design, box, example)))


def _change(before: Word, after: Word) -> str:
    dropped = ", ".join((Counter(before) - Counter(after)).elements())
    gained = ", ".join((Counter(after) - Counter(before)).elements())
    return ", ".join(filter(None, [dropped and f"{dropped} out", gained and f"{gained} in"])) or "The same letters"


def _least_side(design: Design) -> float:
    return max(_BOX[0], design.least / _LETTER)


def _side(design: Design, box: Box, ladder: Ladder) -> float:
    """The largest boxes with which the ladder, its heading and its clues fit."""
    room, longest, size = box.height - 2 * design.type(13), max(map(len, ladder.answer)), design.type(11)
    side = min(_BOX[1], (box.width - size) / longest, room / (_PITCH * len(ladder.answer)))
    while side >= _least_side(design):
        width = box.width - longest * side - size
        has_room = width >= 9 * size or not any(ladder.clues)
        if has_room and sum(_rungs(design, ladder, side, width)[1]) <= room + 0.01:
            break
        side -= 1
    return side


def _rungs(design: Design, ladder: Ladder, side: float, width: float) -> tuple[list[list[str]], list[float]]:
    """The lines of each rung's clue, and its height."""
    size = design.type(11)
    clues = [design.face.wrap(clue, size, width) for clue in ladder.clues]
    return clues, [max(_PITCH * side, (len(lines) + 0.3) * LEADING * size) for lines in clues]


def _puzzles(binder: Binder, page: Page, box: Box, puzzles: Sequence[Ladder]) -> None:
    """Each page takes as many as fit with boxes of a comfortable size."""
    design, done = binder.design, 0
    least = _least_side(design)
    while done < len(puzzles):
        for across, down in _LAYOUTS:
            batch = puzzles[done : done + across * down]
            parts = box.parts(min(across, len(puzzles)), down, binder.leftwards)
            side = min(_side(design, part, ladder) for part, ladder in zip(parts, batch, strict=False))
            if side >= (max(least, 25) if across * down > 1 else least):
                break
        else:
            if box.top > design.blank()[1].top:  # below the rules of a sheet
                page, box = binder.add()
                continue
            rungs = f"{len(batch[0].answer)} words of {max(map(len, batch[0].answer))} letters"
            clues = " with clues" * any(batch[0].clues)
            raise design.no_room(f"ladder {done + 1}", f"there is no room for {rungs}{clues}")
        for part, ladder in zip(parts, batch, strict=False):
            done += 1
            if not any(any(one.clues) for one in batch):
                spare = (part.width - side * max(map(len, ladder.answer))) / 2
                part = part._replace(left=part.left + spare, right=part.right - spare)
            _draw(binder, page, part, ladder, f"{done}." if len(puzzles) > 1 else "", side)
        if done < len(puzzles):
            page, box = binder.add()


def _draw(binder: Binder, page: Page, box: Box, ladder: Ladder, heading: str, side: float) -> None:
    design, sign, size = binder.design, -1 if binder.leftwards else 1, binder.design.type(11)
    width = side * max(map(len, ladder.answer))
    x = box.right if binder.leftwards else box.left
    page.write(x, box.top, [heading], design.type(13), binder.leftwards, bold=True)
    taken = design.face.width(f"{heading} ", design.type(13), True) + design.face.width(ladder.level, design.type(10))
    drop = (design.type(13) - design.type(10)) * (LEADING / 2 + 0.365)
    page.write(x + sign * max(width, taken), box.top + drop, [ladder.level], design.type(10), not binder.leftwards)

    y, rungs = box.top + 1.5 * design.type(13), _rungs(design, ladder, side, box.width - width - size)
    for rung, (word, lines, height) in enumerate(zip(ladder.shown, *rungs, strict=True)):
        is_end, middle = rung in (0, len(ladder.shown) - 1), y + height / 2
        for at, letter in enumerate(word):
            centre = x + sign * (at + 0.5) * side
            page.outline([rectangle(complex(centre, middle), side, side)], fill=_GIVEN if is_end else None)
            type = max(design.least, side * min(_LETTER, 0.9 / max(0.1, design.face.width(letter, 1, is_end))))
            page.write(centre, middle - LEADING * type / 2, [letter] * bool(letter), type, 0.5, bold=is_end)
        page.write(x + sign * (width + size), middle - len(lines) * LEADING * size / 2, lines, size, binder.leftwards)
        y += height


def _answers(binder: Binder, puzzles: Sequence[Ladder]) -> None:
    (page, box), face, size = binder.heading("Answers"), binder.design.face, binder.design.type(11)
    y, indent, small = box.top, face.width(f"{len(puzzles)}. ", size, True), binder.design.type(9)
    for number, ladder in enumerate(puzzles, 1):
        route = face.wrap(", ".join(map("".join, ladder.answer)), size, box.width - indent)
        remark = face.wrap(_remark(ladder), small, box.width - indent)
        if y + LEADING * (size * len(route) + small * len(remark)) > box.bottom:
            page, box = binder.add("Answers")
            y = box.top
        page.write(box.left + indent - 0.3 * size, y, [f"{number}."], size, 1, bold=True)
        y = page.write(box.left + indent, page.write(box.left + indent, y, route, size), remark, small) + 0.5 * size


def _remark(ladder: Ladder) -> str:
    others = "Many other answers" if ladder.answers >= MOST_ANSWERS else counted(ladder.answers - 1, "other answer")
    verb = "fits" if ladder.answers == 2 else "fit"
    said = f"{others} {verb} too." if ladder.answers > 1 else "No other answer fits."
    is_long = ladder.par < len(ladder.answer) - 1
    return said + f" A shorter ladder takes {counted(ladder.par, 'step')}." * is_long
