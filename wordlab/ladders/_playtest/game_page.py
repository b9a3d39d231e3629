"""A calendar as one HTML page that plays it, and the parts of that game which the play panel shares."""

from __future__ import annotations

import hashlib
import html
import os
import re
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any, cast

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import ImpossibleError, UnknownWordError, WordlabError, warn
from wordlab._files.source import as_path
from wordlab._files.write import script_json, write_text
from wordlab._runtime.work import Meter
from wordlab._version import __version__
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._playtest.game_play import heading

DEFAULT_TITLE = "Word ladder"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def save_game(graph: Graph, calendar: Calendar, path: str | os.PathLike[str], *, title: str = DEFAULT_TITLE) -> None:
    """Write one HTML page that plays the calendar, with no server and no network.

    The page shows the puzzle of the player's local date, keeps their progress and streak in the browser, and lets
    them download their plays. A day that cannot be played is named in a warning, and the page says so on that day.

    Parameters
    ----------
    graph : Graph
        The words and the rules to play by.
    calendar : Calendar
    path : path
        A name that ends in .html.
    title : str
        It heads the page and the share text. A page with another title keeps its progress apart.

    Raises
    ------
    ImpossibleError
        If no day can be played.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> calendar = Calendar([ladders.Day("2027-01-04", "ought", "speak")])
    >>> save_game(Graph(Lexicon.default()), calendar, "game.html", title="Daily ladder")
    """
    if as_path(path).suffix.lower() not in (".html", ".htm"):
        raise WordlabError(f"The game is a web page. End the name {brief(str(path))} in .html.")
    write_text(path, page(graph, calendar, title))


def page(graph: Graph, calendar: Calendar, title: str) -> str:
    graph, title = as_graph(graph), as_title(title)
    days = _days(graph, as_calendar(calendar))
    # A calendar that is extended or edited keeps its first day, and so its players keep their progress.
    identity = script_json([title, asdict(graph.rules), [days[0][name] for name in ("date", "start", "target")]])
    data = {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "heading": heading(graph, title, player=""),
        "days": days,
        "list": word_list(graph),
    }
    return Template(asset("page.html")).substitute(
        title=html.escape(title),
        version=__version__,
        style=asset("game.css") + asset("page.css"),
        data=script_json(data),
        script=script(asset("page.js")),
    )


def as_title(title: object) -> str:
    text = " ".join(_checks.instance("title", title, str, "'Daily ladder'").split())
    if not text or re.search("[\0\ud800-\udfff]", text):
        raise WordlabError(f"title must be text that can be shown, such as 'Daily ladder', not {brief(title)}.")
    return text


def asset(name: str) -> str:
    return (Path(__file__).parent / "game" / name).read_text(encoding="utf-8")


def script(source: str) -> str:
    """A module with the game's modules that it imports written out before it: file:// pages can import nothing."""
    written = set()

    def write_out(match: re.Match[str]) -> str:
        if match[1] in written:
            return ""
        written.add(match[1])
        return _IMPORT.sub(write_out, asset(match[1])) + "\n"

    return _IMPORT.sub(write_out, source)


def word_list(graph: Graph) -> dict[str, Any]:
    """What the game needs of a graph. `tiers` holds the words that a hint may offer, the best known first."""
    tiers: dict[tuple[bool, float], list[str]] = defaultdict(list)
    index = index_of(graph)
    for word, familiar, score, blocked in zip(graph, index.familiar, index.scores, index.blocked, strict=True):
        if not blocked:
            tiers[bool(familiar), float(score)].append(word)
    offered = {word for tier in tiers.values() for word in tier}
    # Words that repeat a letter are here too, so that a player is told why they are refused.
    unoffered = (word for word in graph.lexicon.filter(length=graph.rules.length) if word not in offered)
    return {
        "rules": asdict(graph.rules),
        "language": graph.lexicon.language,
        "tiers": [" ".join(tiers[key]) for key in sorted(tiers, reverse=True)],
        "familiar_tiers": sum(familiar for familiar, _ in tiers),
        "unoffered": " ".join(unoffered),
    }


def playable_par(graph: Graph, start: str, target: str) -> int:
    """The par of a pair, or the error that says why it cannot be played."""
    par = graph.par(start, target)
    if par == 0:
        raise ImpossibleError(f"The start and the target are both {start!r}. Change one of them.")
    graph.familiar_route(start, target, allow_blocked=True)  # raises where there is no route
    return cast(int, par)


def has_hints(graph: Graph, start: str, target: str) -> bool:
    """Whether a route within the cap, or with no cap any route, avoids the blocked words."""
    index, cap = index_of(graph), graph.rules.max_steps or len(graph)
    return index.corridor(index.find(start), index.find(target), allow_blocked=False, cap=cap) is not None


def _days(graph: Graph, calendar: Calendar) -> list[dict[str, Any]]:
    """The days for the page, with no par where they cannot be played."""
    if not calendar.days:
        raise WordlabError("The calendar has no days, so there is nothing to play. Schedule or load some.")
    days: dict[str, dict[str, Any]] = {}
    unplayable, unhinted, fold = [], [], index_of(graph).fold
    with Meter("Checking the days", len(calendar)) as meter:
        for day in calendar:
            meter.advance()
            date, start, target, par = day.date.isoformat(), fold(day.start), fold(day.target), None
            if date in days:
                continue
            try:
                par = playable_par(graph, start, target)
                unhinted += [] if has_hints(graph, start, target) else [date]
            except UnknownWordError:
                absent = " and ".join(brief(word) for word in (start, target) if word not in graph)
                unplayable.append(f"{date} ({absent} not among the words in play)")
            except ImpossibleError:
                unplayable.append(f"{date} ({start!r} to {target!r} cannot be solved)")
            days[date] = {"date": date, "start": start, "target": target, "par": par}

    if len(unplayable) == len(days):
        raise ImpossibleError(
            f"No day can be played with {graph.lexicon.name} under these rules: {listed(unplayable, 3)}. "
            "Use the word list and the rules that the calendar was made for."
        )
    if unplayable:
        days_lost = counted(len(unplayable), "day")
        warn(f"{days_lost} cannot be played, and the page will say so: {listed(unplayable, 20)}.")
    if unhinted:
        warn(f"Every route uses a blocked word, so the page has no hint or route to show, on {listed(unhinted, 20)}.")
    if doubled := calendar._doubled_dates():
        warn(f"The page plays only the first of the puzzles on {listed(doubled, 20)}.")
    if calendar.fingerprint not in (None, graph.lexicon.fingerprint):
        warn(f"The calendar was rated on other words ({calendar.wordlist}). The page uses {graph.lexicon.name}.")
    return list(days.values())
