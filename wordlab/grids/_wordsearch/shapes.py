"""The cells of a word search: a rectangle, a named shape, a drawing in text, or an image."""

from __future__ import annotations

import codecs
import io
import os
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.limits import check_limit
from wordlab._files.source import decode, read_source

if TYPE_CHECKING:
    import numpy as np

DEFAULT_SIDE = 12
MAX_SIDE = 200
_MAX_DRAWN = 2000  # rows, and columns
_MAX_PIXELS = 50_000_000
_OUTSIDE = ".· _-0"
# x and y run from -1 to 1, with y upwards.
_SHAPES: dict[str, Callable[[Any, Any], Any]] = {
    "rectangle": lambda x, y: x * y * 0 == 0,
    "circle": lambda x, y: x**2 + y**2 <= 1,
    "ring": lambda x, y: abs(x**2 + y**2 - 0.58) <= 0.42,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.05,
    "triangle": lambda x, y: 2 * abs(x) <= 1.1 - y,
    "cross": lambda x, y: (abs(x) < 0.42) | (abs(y) < 0.42),
    "heart": lambda x, y: (
        ((abs(x) - 0.48) ** 2 + (y - 0.42) ** 2 <= 0.3) | ((y <= 0.3) & (abs(x) <= 0.88 * (y + 1.05)))
    ),
}
SHAPES = tuple(_SHAPES)
Mask = Callable[[int | None, int | None], "np.ndarray"]


def as_mask(shape: object) -> Mask:
    """A function from rows and columns, either of which may be None, to the cells inside."""
    import numpy as np

    drawn, own_size = None, False
    name = shape[0] if isinstance(shape, list | tuple) and len(shape) == 1 else shape
    if isinstance(name, str) and name.strip().lower() in _SHAPES:
        shape = name.strip().lower()
    if shape is not None and not (isinstance(shape, str) and shape in _SHAPES):
        drawn, own_size = _drawing(shape)
        if not drawn.any():
            raise WordlabError("The shape has no cell. Draw cells with # in text, or dark in an image.")
        rows, cols = np.nonzero(drawn)
        drawn = drawn if own_size else drawn[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]

    def mask(rows: int | None, cols: int | None) -> np.ndarray:
        height, width = drawn.shape if drawn is not None else (1, 1)
        if rows is None and cols is None:
            rows = height if own_size else max(1, round(DEFAULT_SIDE * height / max(height, width)))
            cols = width if own_size else None
        if rows is not None:
            rows = _checks.whole_number("rows", rows, 1, MAX_SIDE)
        cols = _checks.whole_number(
            "cols", min(MAX_SIDE, max(1, round((rows or 0) * width / height))) if cols is None else cols, 1, MAX_SIDE
        )
        rows = rows or min(MAX_SIDE, max(1, round(cols * height / width)))
        down, across = (np.arange(rows)[:, None] + 0.5) / rows, (np.arange(cols) + 0.5) / cols
        if drawn is not None:
            return drawn[(down * height).astype(int), (across * width).astype(int)]
        return _SHAPES[str(shape or "rectangle")](2 * across - 1, 1 - 2 * down)

    return mask


def _drawing(shape: Any) -> tuple[np.ndarray, bool]:
    """The cells inside, and whether they are drawn one for one, as they are not in an image."""
    import numpy as np

    if isinstance(shape, str) and shape.isalpha() and len(set(shape)) > 1:
        _checks.one_of("shape", shape, SHAPES)
    is_name = (
        isinstance(shape, str) and "\n" not in shape and shape.rpartition(".")[2].isalpha() and len(set(shape)) > 3
    )
    if is_name or isinstance(shape, os.PathLike) or hasattr(shape, "read"):
        source = read_source(shape)
        if source.suffix != ".txt" and not source.content.startswith(codecs.BOM_UTF8):
            return _from_image(source.name, source.content), False
        shape = decode(source)[0]
    if isinstance(shape, str):
        check_limit("The shape", len(shape), 2 * _MAX_DRAWN**2, "characters")
        shape = shape.replace("\ufeff", "").strip("\r\n").splitlines()
    try:
        rows = [_drawn_row(row) for row in shape]
    except WordlabError:
        raise
    except (TypeError, ValueError):
        raise WordlabError(f"shape must be a name, a drawing or an image's path, not {_checks.brief(shape)}.") from None
    width = max(map(len, rows), default=0)
    check_limit("The shape", max(len(rows), width), _MAX_DRAWN, "rows or columns")
    return np.array([row + [False] * (width - len(row)) for row in rows], bool).reshape(len(rows), width), True


def _drawn_row(row: Any) -> list[bool]:
    if not isinstance(row, str):
        return [cell not in _OUTSIDE if isinstance(cell, str) else bool(cell) for cell in row]
    if row.strip().isalpha() and len(set(row.strip())) > 2:
        raise WordlabError(
            f"The shape has the word {_checks.brief(row)} for a row. Give one of {', '.join(SHAPES)}, or draw with #."
        )
    return [c not in _OUTSIDE for c in row.rstrip()]


def _from_image(name: str, content: bytes) -> np.ndarray:
    """The opaque part of an image that has a clear one, and else the dark part."""
    import numpy as np
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as image:
            check_limit(name, image.width * image.height, _MAX_PIXELS, "pixels")
            image.thumbnail((4 * MAX_SIDE, 4 * MAX_SIDE))
            grey, alpha = np.moveaxis(np.asarray(image.convert("RGBA").convert("LA")), -1, 0)
    except WordlabError:
        raise
    except Image.DecompressionBombError:
        raise WordlabError(f"{name} has over {_MAX_PIXELS:,} pixels, which is the limit. Scale it down.") from None
    except (OSError, ValueError, SyntaxError):
        raise WordlabError(f"{name} is not an image that can be read. Use a PNG, a JPEG or a .txt drawing.") from None
    return alpha >= 128 if (alpha < 128).mean() > 0.02 else grey < (int(grey.min()) + 255) / 2
