"""The play panel."""

from __future__ import annotations

import datetime as dt
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import pandas as pd
import traitlets

from wordlab import _checks, ladders
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders import Calendar, Day, Game, Graph, Rules, Verdict
from wordlab.panels._base.controls import asset, button, row, show, sized
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export
from wordlab.panels._ladders.rules import LadderPanel, Source
from wordlab.words import upper

_SCRIPT, _STYLE = Game.assets()


class GameView(anywidget.AnyWidget):
    """The game. It plays on while the kernel is busy, and sends each change as a message."""

    _esm = _SCRIPT + asset("_ladders/game.js")
    _css = _STYLE + ".wordlab-game { padding: 8px 0; }"
    setup = traitlets.Dict().tag(sync=True)
    puzzle = traitlets.Dict().tag(sync=True)


class LadderGame(LadderPanel):
    """Play a day of a calendar, or any pair. `result` is the table of `plays`.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    date : str or date, optional
        The day to open. The default is today, and where the calendar lacks that, its next day or its last.
    start, target : str, optional
        A pair to open in place of a day.
    rules : Rules or str, optional
        The default is those of the graph, and else of the calendar.
    title : str
        It heads the share text and the exported page.
    translation : str, path or dict, optional
        The game's wording, as in `ladders.save_game`.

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
        title: str = "Word ladder",
        translation: Any = None,
    ) -> None:
        super().__init__(source, rules, calendar)
        self._calendar, self._title = calendar, _checks.instance("title", title, str, "'Daily ladder'")
        self._translation = translation
        first, pair = _opening(calendar, date, start, target)
        self._in_place_of_today = str(first) if date is None and first != dt.date.today() else None
        # The plays are a log, which Undo leaves alone. Those under other words or rules return with them.
        self._games: dict[str, Game] = {}
        self._setup_id, self._syncing = "", threading.Lock()

        self.date = widgets.DatePicker(value=first, description="Day", **sized("180px"))
        self.start = self._word_field("Start", pair[0], continuous_update=False)
        self.target = self._word_field("Target", pair[1], continuous_update=False)
        self._previous = button("Previous", "The previous puzzle", lambda: self._turn(-1), "90px", repeats=True)
        self._next = button("Next", "The next puzzle", lambda: self._turn(1), "90px", repeats=True)
        for control in (self._previous, self._next):
            control.add_class("wordlab-then-type")
        self._view = GameView()
        self._export = Export(self, "game", {"Plays": "json", "Game page": "html"}, save=self._save)
        days = [self.date, self._previous, self._next] if calendar else []
        self.children = [self._setup, row(*days, self.start, self.target), self._status, self._view, self._export]

        self._view.on_msg(lambda _, sent, __: self._receive(sent["setup"], sent["play"]))
        self._start("date start target")

    @property
    def plays(self) -> pd.DataFrame:
        """One row for each puzzle that was opened with the present words and rules.

        The columns are date, start, target, chain, moves, refused, hints, seconds, outcome and player.
        """
        self._settle()
        return self._game.plays

    def play(self, *words: str) -> Verdict:
        with self._playing() as game:
            return game.play(*words)

    def back(self, steps: int = 1) -> None:
        with self._playing() as game:
            game.back(steps)

    def give_up(self) -> None:
        with self._playing() as game:
            game.give_up()

    def save_plays(self, path: str | os.PathLike[str]) -> None:
        self._settle()
        self._game.save_plays(path)

    play.__doc__, back.__doc__ = Game.play.__doc__, Game.back.__doc__
    give_up.__doc__, save_plays.__doc__ = Game.give_up.__doc__, Game.save_plays.__doc__

    @property
    def _game(self) -> Game:
        return self._games.get(self._setup_id) or self._new_game(self.graph)

    def _new_game(self, graph: Graph) -> Game:
        return Game(graph, self._title, calendar=self._calendar, translation=self._translation)

    @contextmanager
    def _playing(self) -> Iterator[Game]:
        self.wait()
        try:
            yield self._game
        finally:
            self._receive(self._setup_id, None)

    def _receive(self, setup: str, play: dict | None) -> None:
        """A message from the browser may be about a play that is no longer open."""
        self._games[setup].sync(play)
        self._update_view()
        if self.result is not None:
            self.result = self._game.plays

    def _update_view(self) -> None:
        with self._syncing, self._view.hold_sync():
            setup, state = self._setup_id, self._game.sync()
            self._view.setup = {"id": setup, "title": state["title"], "list": state["list"]}
            self._view.puzzle = {"setup": setup, "par": state["par"], "play": state["play"]}

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"date": None} if name in ("start", "target") else {}

    def _turn(self, direction: int) -> None:
        dates = [day.date for day in self._calendar or ()][::direction]
        now = self.date.value
        beyond = (date for date in dates if now is None or (date - now).days * direction > 0)
        self.date.value = next(beyond, now)

    def _compute(self, document: Document) -> pd.DataFrame:
        graph, date = self._graph_of(document), document.date
        if date is None:
            start, target = self._typed(document, document.start, document.target)
        elif self._calendar:
            start, target = self._calendar[date].start, self._calendar[date].target
            self._fill_in(start=start, target=target)
        else:
            raise WordlabError("This panel has no calendar. Give it one, or set its start and target.")
        setup = f"{graph.lexicon.fingerprint} {graph.lexicon.language} {graph.rules}"
        game = self._games.get(setup) or self._new_game(graph)
        game.open(start, target, date)
        self._games[setup], self._setup_id = game, setup
        return game.plays

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        self._update_view()
        show(self._view, True)
        play, today = self._view.puzzle["play"], dt.date.today()
        date, words = play["date"], " to ".join(upper(play[end], self.lexicon.language) for end in ("start", "target"))
        if date is None or self._calendar is None:
            return f"{words}."
        absent = " The calendar has no puzzle for today." if date == self._in_place_of_today else ""
        return f"{'Today, ' if date == str(today) else ''}{self._calendar[date].weekday} {date}: {words}.{absent}"

    def _clear(self) -> None:
        show(self._view, False)

    def _save(self, path: Path) -> None:
        if path.suffix.lower() != ".html":
            return self.save_plays(path)
        pair = Day(dt.date.today(), self.start.value, self.target.value)
        calendar = self._calendar or Calendar((pair,), language=self.lexicon.language)
        return ladders.save_game(
            self.graph, calendar, path, title=self._title, translation=self._translation, for_testers=True
        )


def _opening(
    calendar: Calendar | None, date: DateLike | None, start: str | None, target: str | None
) -> tuple[dt.date | None, tuple[str, str]]:
    """The day or the pair that the arguments ask for."""
    if date is not None and not calendar:
        raise WordlabError("date= picks a day of a calendar. Pass a calendar with days too, or start= and target=.")
    if start is not None or target is not None:
        if date is not None or start is None or target is None:
            raise WordlabError("Pass both start= and target= for a pair, or only date= for a day of the calendar.")
        return None, (start, target)
    if not calendar:
        return None, ("ought", "speak")
    coming = (day.date for day in calendar if day.date >= dt.date.today())
    return next(coming, calendar.days[-1].date) if date is None else as_date("date", date), ("", "")
