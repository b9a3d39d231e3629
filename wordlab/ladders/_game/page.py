"""A calendar as one HTML page that plays it, and the parts of that game which the play panel shares."""

from __future__ import annotations

import hashlib
import html
import os
import re
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import ImpossibleError, WordlabError, warn
from wordlab._files.source import Source, as_path, decode
from wordlab._files.write import script_json, write_text
from wordlab._version import __version__
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._game.pick_and_mix import save_module
from wordlab.ladders._game.play import heading
from wordlab.ladders._game.text import DEFAULT_TITLE, LANGUAGES, Translation, as_name, shown_title, wording
from wordlab.ladders._game.words import checked_days, example_route, has_hints, offered_words, word_list
from wordlab.ladders._graph import Graph, as_graph
from wordlab.ladders._rules import counted_rules
from wordlab.ladders._scheduling.scheduler import with_edits

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def save_game(
    graph: Graph,
    calendar: Calendar,
    path: str | os.PathLike[str],
    *,
    title: str = DEFAULT_TITLE,
    translation: Translation = None,
    game_id: str | None = None,
    for_testers: bool = False,
    for_game: str | None = None,
    advent: Calendar | None = None,
    replace_words: bool = False,
) -> None:
    """Write one HTML page that plays the calendar, with no server, or the module that another game imports.

    The page shows the puzzle of the player's local date, keeps their progress and streak in the browser, and lets
    them download their plays. The calendar's edits to the word list hold, and the hints suit its audience and avoid
    its vetoed words. A day that is vetoed, blocked, or retyped since it was rated is refused, as is a day of a module
    that cannot be won.

    Parameters
    ----------
    path : path
        A name that ends in .html, or with `for_game` in .mjs or .js.
    translation : str, path or dict, optional
        The page's wording: "en", "de", "uk" or "id", or your own version of `Game.phrases` as a dict or a JSON file.
        The default is the word list's language if it is one of those, and else English.
    game_id : str, optional
        Pages with the same id, language, word length and kind of move share a player's progress, whatever days they
        hold. The default is the title, so to rename a game give its old title here.
    for_testers : bool
        Whether the page opens the puzzles of later days too.
    for_game : {"pick-and-mix"}, optional
        Write that game's module, words.js, in place of a page. If the file is its script or such a module already,
        its word lists, its other dates and its advent series stay, so one call for each language fills it.
    advent : Calendar, optional
        Up to 24 days for that module's advent series. A `countdown` fills the doors that have no pair.
    replace_words : bool
        Whether the graph's words take the place of the module's own list.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> calendar = Calendar([ladders.Day("2027-01-04", "ought", "speak")])
    >>> save_game(Graph(Lexicon.default()), calendar, "game.html", title="Daily ladder")
    """
    calendar, suffix = as_calendar(calendar), as_path(path).suffix.lower()
    graph = with_edits(as_graph(graph), calendar.word_edits)
    if not calendar.days:
        raise WordlabError("The calendar has no days, so there is nothing to play. Schedule or load some.")
    for_testers, replace_words = _checks.flag("for_testers", for_testers), _checks.flag("replace_words", replace_words)
    if for_game is None:
        if advent is not None or replace_words:
            raise WordlabError("`advent` and `replace_words` are for a module. `Pass for_game='pick-and-mix'` too.")
        if suffix not in (".html", ".htm"):
            raise WordlabError(f"The game is a web page. End the name {brief(str(path))} in .html.")
        page = _page(graph, calendar, as_name("title", title), translation, game_id, for_testers)
        return write_text(path, _sealed(page), holds=_is_unedited)
    _checks.one_of("for_game", for_game, ["pick-and-mix"])
    if (title, translation, game_id, for_testers) != (DEFAULT_TITLE, None, None, False):
        raise WordlabError(
            "`title`, `translation`, `game_id` and `for_testers` are for a page. Leave them out, or `for_game=`."
        )
    if suffix not in (".mjs", ".js"):
        raise WordlabError(f"The game imports words.js. End the name {brief(str(path))} in .js or .mjs.")
    series = None if advent is None else as_calendar(advent, "advent")
    return save_module(graph, calendar, as_path(path), series, replace_words)


def _page(
    graph: Graph, calendar: Calendar, title: str, translation: Translation, game_id: str | None, for_testers: bool
) -> str:
    name = title if game_id is None else as_name("game_id", game_id)
    rules, language = counted_rules(graph.rules), graph.lexicon.language
    text, offered = wording(language, translation), offered_words(graph, calendar)
    days, title = _days(graph, calendar, offered), shown_title(title, text)
    data = {
        "id": _digest(name, language, rules["length"], rules["move"]),
        # Where version 1 of the stored progress has this calendar's plays
        "former_id": _digest(name, rules, [days[0][key] for key in ("date", "start", "target")]),
        "heading": heading(graph, title, player=""),
        "days": days,
        "for_testers": for_testers,
        "example": example_route(graph, offered, {days[0]["start"], days[0]["target"]}),
        "list": word_list(graph, offered, text, calendar.settings.spelling),
    }
    if translation is None and language not in LANGUAGES:
        warn(f"The page's wording is English: it has none in {language!r}. Give `translation=` your own, or 'en'.")
    return Template(asset("page.html")).substitute(
        {key: html.escape(phrase) for key, phrase in text["phrases"].items() if isinstance(phrase, str)},
        title=html.escape(title),
        language=text["language"],
        version=__version__,
        style=asset("game.css") + asset("page.css"),
        data=script_json(data),
        script=script(asset("page.js")),
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(script_json(parts).encode()).hexdigest()[:16]


def _sealed(page: str) -> str:
    return f"{page}<!-- {_digest(page)} -->\n"


def _is_unedited(old: Source) -> bool:
    page = decode(old)[0]
    return page == _sealed(page.rpartition("<!-- ")[0])


def asset(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")


def script(source: str) -> str:
    """A module with the game's modules that it imports written out before it: file:// pages can import nothing."""
    written = set()

    def write_out(match: re.Match[str]) -> str:
        if match[1] in written:
            return ""
        written.add(match[1])
        return _IMPORT.sub(write_out, asset(match[1])) + "\n"

    return _IMPORT.sub(write_out, source)


def _days(graph: Graph, calendar: Calendar, offered: np.ndarray) -> list[dict[str, Any]]:
    days, faults = checked_days(graph, calendar)
    if len(faults) == len(days):
        raise ImpossibleError(
            f"No day can be played with {graph.lexicon.name} under these rules: {listed(faults, 3)}. "
            "Use the word list and the rules that the calendar was made for."
        )
    if faults:  # they may be past days, whose words have been dropped since
        warn(f"{counted(len(faults), 'day')} cannot be played, and the page will say so: {listed(faults, 20)}.")
    if unhinted := [day.date for day in days if day.par and not has_hints(graph, day.start, day.target, offered)]:
        warn(
            "Every route uses a word that is blocked, vetoed or unfit for the audience, so the page has no hint or "
            f"route to show, on {listed(unhinted, 20)}."
        )
    return [{"date": day.date.isoformat(), "start": day.start, "target": day.target, "par": day.par} for day in days]
