"""Text and shapes on a page, and the page as a figure or a file. Lengths are in points, from the top left corner."""

from __future__ import annotations

import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, cast

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FaceFlags, FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from wordlab._checks import brief
from wordlab._errors import WordlabError
from wordlab._figures.style import NotebookFigure
from wordlab._files.source import as_path
from wordlab._runtime.work import Meter
from wordlab.words._text import letters

SMALLEST, THINNEST = 7.0, 0.75  # the least that printers take, of type and of a line
LEADING = 1.3  # from one line to the next, for each point of type
_BUNDLED = "DejaVu Sans"
# Real text, and files that are the same on every run.
_SAVING: Any = {"svg.fonttype": "none", "svg.hashsalt": "wordlab", "savefig.bbox": "standard"}
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufe00-\ufe0f\ufffe\uffff]")  # XML can hold few of them


class Typeface:
    """A font, then the bundled one, then installed fonts for whatever of the `text` those lack."""

    def __init__(self, font: str | None, text: str) -> None:
        is_file = font is not None and as_path(font).is_file()
        try:
            family = FontProperties(family=[str(font or _BUNDLED)])
            path = str(as_path(font)) if is_file else findfont(family, fallback_to_default=False)
            files = [path, findfont(FontProperties(family=[_BUNDLED]))]
            get_font(path)
        except (OSError, RuntimeError, ValueError):
            raise WordlabError(f"There is no font {brief(font)}. Give an installed family, or a .ttf file.") from None
        characters = set(_UNPRINTABLE.sub(" ", text))
        wanted = {c for c in characters if unicodedata.category(c) not in ("Cf", "Zs", "Zl", "Zp")}
        lacking = wanted - _glyphs(path, wanted)
        self.missing = lacking - _glyphs(files[1], lacking)
        # Plain faces come first, so that they win a tie.
        installed = sorted(findSystemFonts(), key=_fanciness) if self.missing else []
        offers = {file: glyphs for file in installed if (glyphs := _glyphs(file, self.missing))}
        while offers and self.missing & offers[best := max(offers, key=lambda file: len(offers[file] & self.missing))]:
            files.append(best)
            self.missing -= offers[best]
        for file in {*files[2:], *files[:is_file]} - {entry.fname for entry in fontManager.ttflist}:
            fontManager.addfont(file)
        families = [*dict.fromkeys(get_font(file).family_name for file in files), "sans-serif"]
        self._face = FontProperties(fname=path) if is_file and not lacking else FontProperties(family=families)
        # Other outlines go into a PDF as Type 3, since matplotlib would label them wrongly as TrueType.
        self.is_truetype = all(_is_truetype(file) for file in files)
        self._widths: dict[tuple[str, bool], float] = {}

    def at(self, size: float, bold: bool) -> FontProperties:
        face = self._face.copy()
        face.set_size(size)
        face.set_weight("bold" if bold else "normal")
        return face

    def width(self, text: str, size: float, bold: bool = False) -> float:
        if (text, bold) not in self._widths:
            face = self.at(100, bold)
            with _quiet_fonts():
                # Between two bars, the space on either side of the ink counts too.
                inks = (f"|{_UNPRINTABLE.sub(' ', text)}|", "||")
                full, bars = (text_to_path.get_text_width_height_descent(ink, face, False)[0] for ink in inks)
            self._widths[text, bold] = (full - bars) / 100
        return self._widths[text, bold] * size

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """The lines of a paragraph. A word that is too wide for one is broken between letters."""
        lines: list[str] = []
        space, used = self.width(" ", size, bold), 0.0
        for word in text.split():
            fits = self.width(word, size, bold) <= width + 0.01
            for at, piece in enumerate([word] if fits else letters(word)):
                gap, wide = space * (at == 0), self.width(piece, size, bold)
                if lines and used + gap + wide <= width + 0.01:
                    lines[-1], used = lines[-1] + " " * (at == 0) + piece, used + gap + wide
                else:
                    lines, used = [*lines, piece], wide
        return lines


def _fanciness(file: str) -> tuple[bool, bool, str]:
    return bool(re.search("(?i)bold|italic|oblique|light|thin|black|mono", file)), "sans" not in file.lower(), file


def _is_truetype(file: str) -> bool:
    table = get_font(file).get_sfnt_table("maxp")
    return table is not None and table["version"] == (1, 0)


def _glyphs(file: str, characters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError):
        font = FT2Font(file)
        if font.scalable and FaceFlags.COLOR not in font.face_flags:
            return {c for c in characters if font.get_char_index(ord(c))}
    return set()


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    bold: bool
    grey: float  # 0 is black


class Shape(NamedTuple):
    path: Path
    line: float  # the width of its black outline, or 0 for none
    fill: float | None  # a grey


@dataclass
class Page:
    """All type and all lines go through `write` and `outline`, which hold them to a printer's minimums."""

    size: tuple[float, float]
    face: Typeface
    texts: list[Text] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    def write(
        self, x: float, y: float, lines: list[str], size: float, align: float = 0, bold: bool = False, grey: float = 0
    ) -> float:
        """Write from `y` down, and return where that ends. `align` is 0 for left, 0.5 for centre and 1 for right."""
        size = max(size, SMALLEST)
        for line in lines:
            start = x - align * self.face.width(line, size, bold)
            # This centres the capitals on the line. Centring the ink would let accents shift it.
            baseline = y + (LEADING / 2 + 0.365) * size
            self.texts.append(Text(start, baseline, _UNPRINTABLE.sub(" ", line), size, bold, grey))
            y += LEADING * size
        return y

    def outline(self, polygons: Iterable[Iterable[complex]], line: float = THINNEST, fill: float | None = None) -> None:
        """Draw polygons, whose corners are x + iy. One of two corners is a line."""
        corners = ([(point.real, point.imag) for point in polygon] for polygon in polygons)
        path = Path.make_compound_path(*(Path([*points, points[0]], closed=True) for points in corners))
        self.shapes.append(Shape(path, line and max(line, THINNEST), fill))

    def figure(self) -> Figure:
        ax = _blank_axes(self.size)
        ax.add_artist(_Ink(self))
        return cast(Figure, ax.figure)


def rectangle(centre: complex, width: float, height: float) -> list[complex]:
    return [centre + complex(x * width, y * height) / 2 for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]


def _blank_axes(size: tuple[float, float]) -> Axes:
    figure = NotebookFigure(figsize=(size[0] / 72, size[1] / 72), facecolor="white")
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(size[1], 0))
    ax.set_axis_off()
    return ax


class _Ink(Artist):
    """A whole page as one artist, since one for each letter and box would take several times as long."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def draw(self, renderer: Any) -> None:
        pen, face, transform = renderer.new_gc(), cache(self._page.face.at), self.get_transform()
        pen.set_snap(False)
        for path, line, fill in self._page.shapes:
            pen.set_linewidth(line)
            renderer.draw_path(pen, path, transform, None if fill is None else (fill, fill, fill, 1.0))
        texts, height = [text for text in self._page.texts if text.text], renderer.get_canvas_width_height()[1]
        places = transform.transform(np.reshape([text[:2] for text in texts], (-1, 2))).tolist()
        with _quiet_fonts():
            for (_, _, text, size, bold, grey), (x, y) in zip(texts, places, strict=True):
                pen.set_foreground((grey, grey, grey, 1.0), isRGBA=True)
                renderer.draw_text(pen, x, height - y if renderer.flipy() else y, text, face(size, bold), 0)
        pen.restore()


@contextmanager
def _quiet_fonts() -> Iterator[None]:
    """Many fonts have no bold, and in SVG the viewer may have a glyph that no font here has."""
    log, is_news = logging.getLogger("matplotlib.font_manager"), lambda record: "font weight" not in str(record.msg)
    log.addFilter(is_news)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        log.removeFilter(is_news)


def as_pdf(pages: Sequence[Page], title: str) -> bytes:
    out, about = io.BytesIO(), {"Creator": "wordlab", "CreationDate": None, "Title": _UNPRINTABLE.sub(" ", title)}
    ax = _blank_axes(pages[0].size)
    saving = matplotlib.rc_context(_SAVING | {"pdf.fonttype": 42 if pages[0].face.is_truetype else 3})
    with saving, PdfPages(out, metadata=about) as pdf, Meter("Drawing pages", len(pages)) as meter:
        for page in pages:
            ink = ax.add_artist(_Ink(page))
            pdf.savefig(ax.figure)
            ink.remove()
            meter.advance()
    return out.getvalue()


def as_picture(page: Page, format: str) -> bytes:
    out = io.BytesIO()
    with matplotlib.rc_context(_SAVING):
        about = {"Creator": "wordlab", "Date": None} if format == "svg" else {"Software": "wordlab"}
        page.figure().savefig(out, format=format, dpi=150, metadata=about)
    return out.getvalue()
