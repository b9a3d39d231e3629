"""A calendar as one HTML page that plays it, and the parts of that game which the play panel shares."""

from __future__ import annotations

import hashlib
import html
import os
import re
from pathlib import Path
from string import Template
from typing import Any

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import ImpossibleError, UnknownWordError, WordlabError, warn
from wordlab._files.source import as_path
from wordlab._files.write import script_json, write_text
from wordlab._runtime.work import Meter
from wordlab._version import __version__
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._game.pick_and_mix import save_module
from wordlab.ladders._game.play import heading
from wordlab.ladders._game.text import DEFAULT_TITLE, LANGUAGES, Translation, as_name, shown_title, wording
from wordlab.ladders._game.words import example_move, has_hints, playable_par, word_list
from wordlab.ladders._graph import Graph, as_graph, index_of
from wordlab.ladders._rules import counted_rules

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def save_game(
    graph: Graph,
    calendar: Calendar,
    path: str | os.PathLike[str],
    *,
    title: str = DEFAULT_TITLE,
    translation: Translation = None,
    game_id: str | None = None,
    for_game: str | None = None,
    advent: Calendar | None = None,
) -> None:
    """Write one HTML page that plays the calendar, with no server, or the module that another game imports.

    The page shows the puzzle of the player's local date, keeps their progress and streak in the browser, and lets
    them download their plays. Its hints suit the calendar's audience. A day that cannot be played is named in a
    warning, and the page says so on that day.

    Parameters
    ----------
    graph : Graph
        The words and the rules to play by.
    path : path
        A name that ends in .html, or with `for_game` in .mjs or .js.
    title : str
        It heads the page and the share text.
    translation : str, path or dict, optional
        The page's wording: "en", "de", "uk" or "id", or your own version of `Game.phrases` as a dict or a JSON file.
        The default is the word list's language if it is one of those, and else English.
    game_id : str, optional
        Pages with the same id, language, word length and kind of move share a player's progress, whatever days they
        hold. The default is the title, so to rename a game give its old title here.
    for_game : {"pick-and-mix"}, optional
        Write that game's module of words and puzzles in place of a page. If the file is such a module already, its
        other languages, its other dates and its advent series stay, so one call for each language fills it.
    advent : Calendar, optional
        The advent series of that module. Where it has none yet, the default is a `countdown` of 24 days.

    Raises
    ------
    ImpossibleError
        If no day can be played.
    WordlabError
        If the translation cannot be read, or the other game cannot take these words.

    Examples
    --------
    >>> from wordlab import Lexicon, ladders
    >>> calendar = Calendar([ladders.Day("2027-01-04", "ought", "speak")])
    >>> save_game(Graph(Lexicon.default()), calendar, "game.html", title="Daily ladder")
    """
    suffix = as_path(path).suffix.lower()
    if for_game is None:
        if advent is not None:
            raise WordlabError("A page has no advent series. `Pass for_game='pick-and-mix'`, or leave out `advent=`.")
        if suffix not in (".html", ".htm"):
            raise WordlabError(f"The game is a web page. End the name {brief(str(path))} in .html.")
        return _save_page(as_graph(graph), as_calendar(calendar), path, as_name("title", title), translation, game_id)
    _checks.one_of("for_game", for_game, ["pick-and-mix"])
    if (title, translation, game_id) != (DEFAULT_TITLE, None, None):
        raise WordlabError("`title`, `translation` and `game_id` are for a page. Leave them out, or `for_game=`.")
    if suffix not in (".mjs", ".js"):
        raise WordlabError(f"The game imports a JavaScript module. End the name {brief(str(path))} in .mjs or .js.")
    return save_module(as_graph(graph), as_calendar(calendar), as_path(path), advent)


def _save_page(
    graph: Graph, calendar: Calendar, path: object, title: str, translation: Translation, game_id: str | None
) -> None:
    name = title if game_id is None else as_name("game_id", game_id)
    rules, language = graph.rules, graph.lexicon.language
    text, audience = wording(language, translation), calendar.settings.audience
    days, title = _days(graph, calendar, audience), shown_title(title, text)
    data = {
        "id": _digest(name, language, rules.length, rules.move),
        # Where version 1 of the stored progress has this calendar's plays
        "former_id": _digest(name, counted_rules(rules), [days[0][key] for key in ("date", "start", "target")]),
        "heading": heading(graph, title, player=""),
        "days": days,
        "example": example_move(graph, audience, {days[0]["start"], days[0]["target"]}),
        "list": word_list(graph, audience, text),
    }
    page = Template(asset("page.html")).substitute(
        {key: html.escape(phrase) for key, phrase in text["phrases"].items() if isinstance(phrase, str)},
        title=html.escape(title),
        language=text["language"],
        version=__version__,
        style=asset("game.css") + asset("page.css"),
        data=script_json(data),
        script=script(asset("page.js")),
    )
    write_text(path, page)
    if translation is None and language not in LANGUAGES:
        warn(f"The page's wording is English: it has none in {language!r}. Give `translation=` your own, or 'en'.")


def _digest(*parts: object) -> str:
    return hashlib.sha256(script_json(parts).encode()).hexdigest()[:16]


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


def _days(graph: Graph, calendar: Calendar, audience: str) -> list[dict[str, Any]]:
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
                unhinted += [] if has_hints(graph, start, target, audience) else [date]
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
        warn(
            "Every route uses a word that is blocked or does not suit the audience, so the page has no hint or route "
            f"to show, on {listed(unhinted, 20)}."
        )
    if doubled := calendar._doubled_dates():
        warn(f"The page plays only the first of the puzzles on {listed(doubled, 20)}.")
    if calendar.fingerprint not in (None, graph.lexicon.fingerprint):
        warn(f"The calendar was rated on other words ({calendar.wordlist}). The page uses {graph.lexicon.name}.")
    return list(days.values())
