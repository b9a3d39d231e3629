"""Paper, type sizes and margins, and the numbered pages of a book. Lengths are in points, from the top left corner."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from wordlab import _checks
from wordlab._errors import ImpossibleError, WordlabError
from wordlab._figures.typesetting import LEADING, SMALLEST, Page, Typeface

T = TypeVar("T")
Paper = str | tuple[float, float]
PAPERS = {"a5": "148x210mm", "6x9": "6x9", "8x10": "8x10", "letter": "8.5x11", "a4": "210x297mm", "a3": "297x420mm"}
LARGE = 16.0  # the smallest type in large print
_POINTS = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
# The inner margin is an eighth of an inch wider than the outer, and another beyond each of these page counts.
_THICKER = (0, 150, 300, 500, 700)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def parts(self, across: int, down: int, leftwards: bool = False) -> list[Box]:
        """Equal parts with gaps between, in the order of reading."""
        width, height = (self.width + 14) / across, (self.height + 10) / down
        lefts = [self.left + col * width for col in range(across)][:: -1 if leftwards else 1]
        tops = (self.top + row * height for row in range(down))
        return [Box(left, top, left + width - 14, top + height - 10) for top in tops for left in lefts]


class Design(NamedTuple):
    size: tuple[float, float]
    face: Typeface
    large_print: bool

    @property
    def least(self) -> float:
        """The smallest type. A layout that needs smaller is refused."""
        return LARGE if self.large_print else SMALLEST

    def type(self, size: float) -> float:
        """A size that is meant for A4, on this paper."""
        return max(self.least, size * min(1, 0.55 + 0.45 * self.size[0] / 595))

    def blank(self, left: float = 0, right: float = 0) -> tuple[Page, Box]:
        """A page, and the part within its margins and any gutter."""
        (width, height), margin = self.size, min(45, max(30, self.size[0] / 12))
        return Page(self.size, self.face), Box(margin + left, margin, width - margin - right, height - margin)

    def no_room(self, subject: str, room: str) -> ImpossibleError:
        type = "Large print" if self.large_print else "A printer's smallest type"
        return ImpossibleError(f"{type} does not fit {subject}: at {self.least:g} points, {room}.")


def as_design(text: str, paper: Paper, font: str | None, large_print: bool, embedded: bool = True) -> Design:
    """`text` has every letter that will be printed. Where no font is `embedded`, a viewer may have what ours lack."""
    design = Design(paper_size(paper), Typeface(font, text), _checks.flag("large_print", large_print))
    if embedded and design.face.missing:
        names = _checks.listed([f"{c} (U+{ord(c):04X})" for c in sorted(design.face.missing)], 8)
        raise WordlabError(f"There is no glyph for {names} in any installed font. Install one, or give `font=` a file.")
    return design


def paper_size(paper: Paper) -> tuple[float, float]:
    text = "x".join(map(str, paper)) if isinstance(paper, tuple | list) else re.sub(r'[\s"]', "", str(paper)).lower()
    number = r"(\d{1,4}(?:[.,]\d*)?)"
    if found := re.fullmatch(rf"{number}(?:in|cm|mm)?(?:x|×|by){number}(in|cm|mm)?", PAPERS.get(text, text)):
        width, height = (float(side.replace(",", ".")) * _POINTS[found[3] or "in"] for side in found.groups()[:2])
        if 3 * 72 <= min(width, height) <= max(width, height) <= 50 * 72:
            return width, height
    raise WordlabError(
        "`paper` must be a4, a5, a3, letter, or a size from 3 to 50 inches such as 6x9 or 170x240mm, "
        f"not {_checks.brief(paper)}."
    )


def with_advice(design: Design, lay_out: Callable[[Design], T]) -> T:
    """The layout or, where it does not fit, an error that names the smallest usual paper on which it would."""
    try:
        return lay_out(design)
    except ImpossibleError as error:
        for name in PAPERS:
            with suppress(ImpossibleError):
                lay_out(design._replace(size=paper_size(name)))
                error.args = (f"{error.marked} It fits as it is with `paper='{name}'`.",)
                break
        raise


class Binder:
    """Hands out numbered pages with mirrored margins. A book that reads from the right is bound on the right."""

    def __init__(self, design: Design, about: float, leftwards: bool) -> None:
        """`about` is the number of pages to allow for in the gutter."""
        self.design, self.leftwards, self.pages = design, leftwards, list[Page]()
        self.gutter = 9 * sum(about > pages for pages in _THICKER)

    def add(self, foot: str | None = "") -> tuple[Page, Box]:
        """A page, and the room above its foot. With None, it shows no number."""
        is_right_hand = (len(self.pages) % 2 == 0) != self.leftwards
        page, box = self.design.blank(self.gutter * is_right_hand, self.gutter * (not is_right_hand))
        self.pages.append(page)
        size = self.design.type(10)
        if foot is not None:
            y, outer = box.bottom - LEADING * size, box.right if is_right_hand else box.left
            page.write(outer, y, [str(len(self.pages))], size, is_right_hand)
            page.write(box.middle, y, [foot], size, 0.5)
        return page, box._replace(bottom=box.bottom - 1.8 * size)

    def heading(self, text: str) -> tuple[Page, Box]:
        (page, box), size = self.add(), self.design.type(24)
        lines = self.design.face.wrap(text, size, box.width, True)
        return page, box._replace(top=page.write(box.middle, box.top, lines, size, 0.5, bold=True) + 0.7 * size)

    def to_even(self) -> None:
        if len(self.pages) % 2:
            self.add(None)

    def title_page(self, title: str, about: str) -> None:
        (page, box), design = self.add(None), self.design
        widest = max(design.face.width(word, 1, True) for word in [*title.split(), "W"])
        size = min(design.type(40), box.width / widest, (box.width * 130 / len(title)) ** 0.5 * 1.4)
        size = max(design.type(18), size)
        lines = design.face.wrap(title, size, box.width, True)
        y = page.write(box.middle, max(box.top, 0.38 * box.bottom - len(lines) * size / 2), lines, size, 0.5, bold=True)
        about += " in large print" * (design.large_print and bool(about))
        page.write(box.middle, y + size, design.face.wrap(about, design.type(18), box.width), design.type(18), 0.5)

    def paragraphs(self, page: Page, box: Box, text: str, size: float) -> tuple[Page, Box]:
        """Write on, to further pages if need be. Returns the last page, and the room that is left on it."""
        y = box.top
        for paragraph in filter(str.strip, text.splitlines()):
            for line in self.design.face.wrap(paragraph, size, box.width):
                if y + LEADING * size > box.bottom:
                    page, box = self.add()
                    y = box.top
                y = page.write(box.left, y, [line], size) + 0.15 * size
            y += 0.7 * size
        return page, box._replace(top=y)
