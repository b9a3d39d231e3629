"""The play panel."""

from __future__ import annotations

import datetime as dt
import os
import secrets
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import pandas as pd
import traitlets

from wordlab import _checks
from wordlab._errors import WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import as_path
from wordlab._files.write import write_text
from wordlab.ladders import Calendar, Day, Graph, Rules, Verdict
from wordlab.ladders._calendar.calendar import as_calendar
from wordlab.ladders._graph import index_of
from wordlab.ladders._playtest import game_page as _game_page
from wordlab.ladders._playtest.game_play import RECORDED, Play, heading, plays_text
from wordlab.panels._export import Export
from wordlab.panels._ladder_panel import LadderPanel, Source
from wordlab.panels._panel import StillTypingError, asset, row, show, sized
from wordlab.words._text import as_word, upper

_Key = tuple[str | None, str, str]


class GameView(anywidget.AnyWidget):
    """The game. It plays on while the kernel is busy, and sends each change as a message."""

    _esm = _game_page.script(asset("ladder_game.js"))
    _css = _game_page.asset("game.css") + ".wordlab-game { padding: 8px 0; }"
    setup = traitlets.Dict().tag(sync=True)
    puzzle = traitlets.Dict().tag(sync=True)


class LadderGame(LadderPanel):
    """Play a day of a calendar, or any pair. `result` is the table of `plays`.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    calendar : Calendar, optional
    date : str or date, optional
        The day to open. The default is today, and where the calendar lacks that, its next day or its last.
    start, target : str, optional
        A pair to open in place of a day.
    rules : Rules or str, optional
        The default is those of the graph, and else of the calendar.
    title : str
        It heads the share text and the exported page.

    Attributes
    ----------
    date : DatePicker
    start, target : Text
        Changing either leaves the calendar for that pair.

    Examples
    --------
    >>> game = LadderGame(start="ought", target="shout")
    >>> game.play("tough").kind
    'pure-anagram'
    >>> game.play("shout").kind, game.plays["outcome"].tolist()
    ('ok', ['solved'])
    """

    def __init__(
        self,
        source: Source = None,
        calendar: Calendar | None = None,
        date: DateLike | None = None,
        *,
        start: str | None = None,
        target: str | None = None,
        rules: Rules | str | None = None,
        title: str = _game_page.DEFAULT_TITLE,
    ) -> None:
        if calendar is not None:
            as_calendar(calendar)
            rules = calendar.rules if rules is None and not isinstance(source, Graph) else rules
        super().__init__(source, rules)
        self._calendar, self._title, self._player = calendar, _game_page.as_title(title), secrets.token_hex(8)
        first, pair = _opening(calendar, date, start, target)
        self._in_place_of_today = str(first) if date is None and first != dt.date.today() else None
        # Plays under other words or rules are of another game, and return with them.
        self._logs: dict[str, dict[_Key, Play]] = {}
        self._played: Graph | None = None
        self._open: _Key | None = None
        self._par = 0
        self._logging = threading.RLock()

        self.date = widgets.DatePicker(value=first, description="Day", **sized("180px"))
        self.start, self.target = (
            widgets.Text(word, description=name, continuous_update=False, **sized("170px")).add_class("wordlab-word")
            for name, word in zip(("Start", "Target"), pair, strict=True)
        )
        self._previous, self._next = (
            widgets.Button(description=name, tooltip=f"The {name.lower()} puzzle", layout={"width": "90px"})
            for name in ("Previous", "Next")
        )
        self._view = GameView()
        self._export = _GameExport(self)
        days = [self.date, self._previous, self._next] if calendar else []
        self.children = [self._setup, row(*days, self.start, self.target), self._status, self._view, self._export]

        self._previous.on_click(self._guarded(lambda: self._turn(-1)))
        self._next.on_click(self._guarded(lambda: self._turn(1)))
        self._view.on_msg(lambda _, sent, __: self._keep(sent["setup"], Play(**sent["play"])))
        self._watch(self.date)
        for control in (self.start, self.target):
            control.observe(self._leave_calendar, "value")
        self._refresh()

    @property
    def plays(self) -> pd.DataFrame:
        """One row for each puzzle that was opened with the present words and rules.

        The columns are date, start, target, chain, moves, refused, hints, seconds, outcome and player.
        """
        self._idle.wait()
        return self._table()

    def play(self, *words: str) -> Verdict:
        """Enter words as a player would, up to the first that is refused, and return the verdict on the last tried."""
        verdict = Verdict("empty", "No word was given.")
        for word in [one for given in words for one in _checks.word_list("words", given)]:
            play = self._current()
            play, verdict = play.tried(self._graph_in_play(), word)
            self._keep(self._setup_id, play)
            if not verdict:
                break
        return verdict

    def back(self, steps: int = 1) -> None:
        """Step back to an earlier word, at most to the start."""
        play = self._current().stepped_back(_checks.whole_number("steps", steps, 1))
        self._keep(self._setup_id, play)

    def give_up(self) -> None:
        """End the play, and show a route."""
        play = self._current().given_up()
        self._keep(self._setup_id, play)

    def save_plays(self, path: str | os.PathLike[str]) -> None:
        """Write the plays as JSON, in the format that the exported page downloads."""
        if as_path(path).suffix.lower() != ".json":
            raise WordlabError(f"Plays are saved as JSON. End the name {_checks.brief(str(path))} in .json.")
        self._idle.wait()
        write_text(path, self._plays_text())

    @property
    def _setup_id(self) -> str:
        return self._view.setup.get("id", "")

    def _graph_in_play(self) -> Graph:
        if self._played is None:
            raise WordlabError("No puzzle has been opened yet. Choose a day or a pair that can be played.")
        return self._played

    def _current(self) -> Play:
        self.wait()
        assert self._open is not None
        return self._logs[self._setup_id][self._open]

    def _log(self) -> list[Play]:
        with self._logging:
            return list(self._logs.get(self._setup_id, {}).values())

    def _table(self) -> pd.DataFrame:
        table = pd.DataFrame([play.record() for play in self._log()], columns=list(RECORDED), dtype=object)
        kinds = {"start": str, "target": str, "hints": int, "seconds": float, "outcome": str}
        return table.astype(kinds).assign(player=self._player)

    def _plays_text(self) -> str:
        return plays_text(heading(self._graph_in_play(), self._title, self._player), self._log())

    def _keep(self, setup: str, play: Play) -> None:
        """Log a play that has changed. A message from the browser may be about one that is no longer open."""
        with self._logging:
            log, key = self._logs[setup], (play.date, play.start, play.target)
            if key not in log or play.revision >= log[key].revision:
                log[key] = play
            if (setup, key) == (self._setup_id, self._open):
                self._view.puzzle = {"setup": setup, "par": self._par, "play": asdict(log[key])}
            if self.result is not None:
                self.result = self._table()

    def _leave_calendar(self, _: object) -> None:
        if not self._is_muted:
            with self._muted():
                self.date.value = None
            self._refresh()

    def _turn(self, direction: int) -> None:
        dates = [day.date for day in self._calendar or ()][::direction]
        now = self.date.value
        beyond = (date for date in dates if now is None or (date - now).days * direction > 0)
        self.date.value = next(beyond, now)

    def _compute(self) -> pd.DataFrame:
        graph, date = self.graph, self.date.value
        start, target = self.start.value, self.target.value
        if date is not None:
            if not self._calendar:
                raise WordlabError("This panel has no calendar. Give it one, or set its start and target.")
            start, target = self._calendar[date].start, self._calendar[date].target
            with self._muted():
                self.start.value, self.target.value = start, target
        start, target = index_of(graph).fold(start), index_of(graph).fold(target)
        if not start or not target:
            raise StillTypingError(f"Type a start and a target of {graph.rules.length} letters each, then Enter.")
        par = _game_page.playable_par(graph, start, target)
        if not _game_page.has_hints(graph, start, target):
            warn("Every route uses a blocked word, so there is no hint or route to show.")
        self._open_puzzle(graph, (date and date.isoformat(), start, target), par)
        return self._table()

    def _open_puzzle(self, graph: Graph, key: _Key, par: int) -> None:
        setup = f"{graph.lexicon.fingerprint} {graph.lexicon.language} {graph.rules}"
        words = self._view.setup["list"] if graph is self._played else _game_page.word_list(graph)
        with self._logging, self._view.hold_sync():
            log = self._logs.setdefault(setup, {})
            # A pair that was never touched was only on the way to another.
            for passed in [one for one, play in log.items() if play.date is None and not play.revision]:
                del log[passed]
            self._played, self._open, self._par = graph, key, par
            self._view.setup = {"id": setup, "title": self._title, "list": words}
            self._keep(setup, log.get(key) or Play(*key, chain=[key[1]]))

    def _show(self, result: pd.DataFrame) -> str:
        assert self._open is not None
        show(self._view, True)
        (date, *pair), today = self._open, dt.date.today()
        words = " to ".join(upper(word, self._graph_in_play().lexicon.language) for word in pair)
        if date is None or self._calendar is None:
            return f"{words}."
        absent = " The calendar has no puzzle for today." if date == self._in_place_of_today else ""
        return f"{'Today, ' if date == str(today) else ''}{self._calendar[date].weekday} {date}: {words}.{absent}"

    def _clear(self) -> None:
        show(self._view, False)

    def _page(self) -> str:
        self.wait()
        pair = Day(dt.date.today(), self.start.value, self.target.value)
        calendar = self._calendar or Calendar((pair,), language=self.lexicon.language)
        return _game_page.page(self.graph, calendar, self._title)


class _GameExport(Export):
    """Saves or downloads the plays as JSON, and the page as HTML."""

    def __init__(self, game: LadderGame) -> None:
        super().__init__(game, "plays", {"Plays": "json", "Game page": "html"})
        self._game = game

    def _result(self) -> _GameExport:
        return self

    def dumps(self, format: str) -> str:
        return self._game._page() if format == "html" else self._game._plays_text()

    def save(self, path: Path) -> None:
        if path.suffix.lower() == ".html":
            write_text(path, self._game._page())
        else:
            self._game.save_plays(path)

    def _save(self) -> None:
        with collect_warnings() as warnings:
            super()._save()
        if warnings:
            self._game._status.say(" ".join([self._game.message, *warnings]), "warning")

    def _download(self, request: dict[str, str]) -> None:
        self._stem = "game" if request["format"] == "html" else f"plays-{self._game._player}"
        with collect_warnings() as warnings:
            super()._download(request)
        if warnings:
            self._game._status.say(" ".join(warnings), "warning")


def _opening(
    calendar: Calendar | None, date: DateLike | None, start: Any, target: Any
) -> tuple[dt.date | None, tuple[str, str]]:
    """The day or the pair that the arguments ask for."""
    if date is not None and not calendar:
        raise WordlabError("date= picks a day of a calendar. Pass a calendar with days too, or start= and target=.")
    if start is not None or target is not None:
        if date is not None or start is None or target is None:
            raise WordlabError("Pass both start= and target= for a pair, or only date= for a day of the calendar.")
        for word in (start, target):
            as_word(word)
        return None, (start, target)
    if not calendar:
        return None, ("ought", "speak")
    coming = (day.date for day in calendar if day.date >= dt.date.today())
    return next(coming, calendar.days[-1].date) if date is None else as_date("date", date), ("", "")
