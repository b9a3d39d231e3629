"""The ladder game, played from Python."""

from __future__ import annotations

import os
import secrets
import threading
from dataclasses import asdict
from functools import cached_property
from typing import Any

import pandas as pd

from wordlab import _checks
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import DateLike, as_date
from wordlab._files.source import as_path
from wordlab._files.write import write_text
from wordlab.ladders._calendar.calendar import Calendar, as_calendar
from wordlab.ladders._game.page import asset, script
from wordlab.ladders._game.play import RECORDED, Play, go_on_from, heading, plays_text
from wordlab.ladders._game.text import DEFAULT_TITLE, Translation, as_name, bundled, shown_title, wording
from wordlab.ladders._game.words import has_hints, offered_words, playable_par, word_list
from wordlab.ladders._graph import Graph, as_graph
from wordlab.ladders._network.referee import Verdict
from wordlab.ladders._scheduling.scheduler import with_edits
from wordlab.words._text import as_word


class Game:
    """One person's plays under one set of words and rules. `panels.LadderGame` is a view of it.

    Parameters
    ----------
    calendar : Calendar, optional
        Its edits to the word list hold, and hints avoid its vetoed words.
    audience : {"family", "general", "any"}, optional
        Whom the hints must suit. The default is the calendar's audience, or else "family".
    title, translation
        As in `save_game`.

    Examples
    --------
    >>> from wordlab import Lexicon
    >>> game = Game(Graph(Lexicon.default()))
    >>> game.open("ought", "shout")
    >>> game.play("shout").kind, game.plays["outcome"].tolist()
    ('ok', ['solved'])
    """

    def __init__(
        self,
        graph: Graph,
        title: str = DEFAULT_TITLE,
        *,
        calendar: Calendar | None = None,
        audience: str | None = None,
        translation: Translation = None,
    ) -> None:
        edits = {} if calendar is None else as_calendar(calendar).word_edits
        self._graph = with_edits(as_graph(graph), edits)
        self._offered = offered_words(self._graph, calendar, audience)
        self._spelling = "american" if calendar is None else calendar.settings.spelling
        self._text = wording(self._graph.lexicon.language, translation)
        self._title = shown_title(as_name("title", title), self._text)
        self._player = secrets.token_hex(8)
        self._log: dict[tuple[str | None, str, str], Play] = {}
        self._open: tuple[str | None, str, str] | None = None
        self._par = 0
        self._lock = threading.RLock()

    def open(self, start: str, target: str, date: DateLike | None = None) -> None:
        """Begin a puzzle, or go back to one that was begun. `date` is the day of a calendar that it belongs to."""
        start, target = (as_word(word, self._graph.lexicon.language) for word in (start, target))
        par = playable_par(self._graph, start, target)
        if not has_hints(self._graph, start, target, self._offered):
            warn("Every route uses a word that is blocked, vetoed or unfit for the audience, so there is no hint.")
        key = (None if date is None else as_date("date", date).isoformat(), start, target)
        with self._lock:
            # A pair that was never touched was only on the way to another.
            self._log = {one: play for one, play in self._log.items() if play.date or play.revision}
            self._log.setdefault(key, Play(*key, chain=[start]))
            self._open, self._par = key, par

    def play(self, *words: str) -> Verdict:
        """Enter words as a player would, up to the first that is refused. The verdict is on the last one tried."""
        verdict = Verdict("empty", "No word was given.")
        for word in [one for given in words for one in _checks.word_list("words", given)]:
            play, verdict = self._current().tried(self._graph, word)
            self._keep(play)
            if not verdict:
                break
        return verdict

    def back(self, steps: int = 1) -> None:
        """Step back to an earlier word, at most to the start."""
        self._keep(self._current().stepped_back(_checks.whole_number("steps", steps, 1)))

    def give_up(self) -> None:
        """End the play."""
        self._keep(self._current().given_up())

    @property
    def plays(self) -> pd.DataFrame:
        """A row for each puzzle opened: date, start, target, chain, moves, refused, hints, seconds, outcome, player."""
        table = pd.DataFrame([play.record() for play in list(self._log.values())], columns=list(RECORDED), dtype=object)
        kinds = {"start": str, "target": str, "hints": int, "seconds": float, "outcome": str}
        return table.astype(kinds).assign(player=self._player)

    def save_plays(self, path: str | os.PathLike[str]) -> None:
        """Write the plays to a .json file, in the format that the exported page downloads."""
        if as_path(path).suffix.lower() != ".json":
            raise WordlabError(f"Plays are saved as JSON. End the name {_checks.brief(str(path))} in .json.")
        plays = list(self._log.values())
        text = plays_text(heading(self._graph, self._title, self._player), plays)
        write_text(path, text, holds=lambda old: go_on_from(plays, old))

    @staticmethod
    def phrases(language: str = "en") -> dict[str, Any]:
        """The game's wording in "en", "de", "uk" or "id", from which to make a translation of your own.

        A phrase with the blank ``{n}`` may be a dict of plural forms. All but the English were translated by a
        language model.

        Examples
        --------
        >>> Game.phrases("de")["steps_left"]
        {'one': 'Noch {n} Schritt.', 'other': 'Noch {n} Schritte.'}
        """
        return bundled(language)

    @staticmethod
    def assets() -> tuple[str, str]:
        """For a view of your own in a browser: JavaScript that defines the class ``Game``, and its CSS."""
        return script('import { Game } from "./game.js";\n'), asset("game.css")

    def sync(self, play: dict[str, Any] | None = None) -> dict[str, Any]:
        """What the front end of `assets` shows: the title, the word list, and the open puzzle's par and play.

        A `play`, as that front end reports it, is kept first, unless a newer copy is.
        """
        with self._lock:
            if play is not None:
                self._keep(Play(**play))
            return {"title": self._title, "list": self._word_list, "par": self._par, "play": asdict(self._current())}

    @cached_property
    def _word_list(self) -> dict[str, Any]:
        return word_list(self._graph, self._offered, self._text, self._spelling)

    def _current(self) -> Play:
        with self._lock:
            if self._open is None:
                raise WordlabError("No puzzle has been opened yet. Open a day or a pair that can be played.")
            return self._log[self._open]

    def _keep(self, play: Play) -> None:
        with self._lock:
            key = (play.date, play.start, play.target)
            if key not in self._log or play.revision >= self._log[key].revision:
                self._log[key] = play
