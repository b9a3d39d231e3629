"""Words, figures and tables as HTML, for a cell or for a file that needs nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import NamedTuple, TypeAlias

import pandas as pd
from matplotlib.figure import Figure

from wordlab._figures.style import DARK, themed
from wordlab._version import __version__

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="wordlab report {version}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{color-scheme: light dark}}
body {{font: 16px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem}}
table {{border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap}}
th, td {{padding: 0.15em 0.6em; text-align: right; border-bottom: 1px solid #8884}}
@media (prefers-color-scheme: dark) {{.wordlab-plot {dark}}}
</style>
<h1>{title}</h1>
{body}
</html>
"""


class Heading(NamedTuple):
    text: str


Part: TypeAlias = Heading | str | Figure | pd.DataFrame


def as_html(parts: Iterable[Part]) -> str:
    """All text is escaped. The classes keep Jupyter from taking a dollar sign for a formula."""
    return "<div class='tex2jax_ignore mathjax_ignore'>\n" + "\n".join(map(_one, parts)) + "\n</div>"


def as_page(title: str, parts: Iterable[Part]) -> str:
    return _PAGE.format(title=escape(title), body=as_html(parts), version=__version__, dark=DARK)


def _one(part: Part) -> str:
    if isinstance(part, Heading):
        return f"<h3>{escape(part.text)}</h3>"
    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    if isinstance(part, Figure):
        return themed(part)
    has_names = part.index.dtype.kind == "O" or part.index.name is not None
    table = part.to_html(index=has_names, border=0, na_rep="", justify="right", float_format=_number)
    return f"<div style='overflow-x: auto'>{table}</div>"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.3f}"
