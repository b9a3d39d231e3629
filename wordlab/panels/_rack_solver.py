"""The rack solver panel."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd

from wordlab import racks
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab.panels._controls import Entry, Fold, button, checkbox, row, show, sized
from wordlab.panels._panel import StillTypingError
from wordlab.panels._rack_controls import MAX_TILES, BagChooser, Modifiers, RackBoard, modifier_slots
from wordlab.panels._word_list_picker import WordListPicker
from wordlab.panels._words_panel import WordsPanel
from wordlab.racks import Bag, Play, Rack, Tile
from wordlab.words import Lexicon, upper

_LISTED, MIN_TILES = 30, 4
_OPTIONS = ["min_length", "max_length", "prefix", "suffix", "contains", "familiar_only", "allow_blocked", "emerald"]
_OPTIONS += ["first_tile", "must_play", "vowel_slot", "zero_vowels", "types_off", "without"]
RackLike = str | Iterable[str | Tile]
_KEYS = "Click the board and type. <b>, . /</b> give ING, ERS and QU; <b>* ! + =</b> are tiles; Enter plays."
_OTHER_LIST = (
    "The game has its own dictionary: about one best play in seven from the bundled list is not in it. Strike out a"
    " word that it refuses, or load the nearest public list, Wordnik's (github.com/wordnik/wordlist)."
)
_Slots = tuple[Tile | None, ...]


class _Solved(NamedTuple):
    slots: _Slots
    arguments: dict[str, Any]
    plays: pd.DataFrame
    advice: str


class RackSolver(WordsPanel):
    """Type a rack of Word Play tiles and see its best plays. `result` is the table of `racks.solve`.

    Parameters
    ----------
    source : Lexicon or WordListPicker, optional
        The default is the bundled English.
    modifiers : list of str or Modifier
        Up to six.
    bag : Bag, optional
        For other letters and values than the English ones.

    Raises
    ------
    WordlabError
        If a tile or a modifier cannot be read.

    Attributes
    ----------
    tiles : Text
        The rack as text.
    slots : list of six widgets
        The `value` of each is a modifier, or None.
    plays : Select
        Its `index` is the row that is chosen.
    swap, max_score, vowel_slot, and the other options of `racks.solve` : widgets

    Examples
    --------
    >>> solver = RackSolver(Lexicon(["bread", "bead"]), "BREADS", ["second-tile"])
    >>> solver.wait()["score"].tolist(), solver.chosen
    ([15, 9], <Play BREAD: 10 + 5 = 15>)
    >>> solver.play()
    >>> solver.rack
    <Rack S>
    """

    def __init__(
        self,
        source: Lexicon | WordListPicker | None = None,
        tiles: RackLike = "",
        modifiers: Modifiers = (),
        *,
        bag: Bag | None = None,
    ) -> None:
        super().__init__(source)
        self.slots, self._chooser = modifier_slots(modifiers), BagChooser(bag)
        self._bag, self._named["bag"] = bag or Bag(), self._chooser.upload  # the bag in whose letters the tiles are
        self.without = Entry("Struck out", "words that the game refused", "380px")
        length = {"min": MIN_TILES, "max": MAX_TILES}
        self.tiles = widgets.Text(description="As text", placeholder="QU ING E+5 S:golden *", **sized("560px"))
        self.min_length = widgets.BoundedIntText(MIN_TILES, description="Tiles from", **length, **sized("125px"))
        self.max_length = widgets.BoundedIntText(MAX_TILES, description="to", **length, **sized("80px"))
        self.max_score = widgets.Text(description="Score at most", **sized("160px"))
        self.prefix, self.suffix, self.contains = (
            widgets.Text(description=d, **sized("115px")) for d in ("Starts", "Ends", "Has")
        )
        self.familiar_only, self.allow_blocked = (
            checkbox("Familiar words only", False),
            checkbox("Blocked words too", True),
        )
        self.emerald = widgets.Dropdown(
            options=[(f"{c} case", c) for c in ("mean", "worst", "best")], description="Emeralds", **sized("175px")
        )
        self.swap = widgets.Dropdown(
            options=[("off", ""), ("a vowel", "vowel"), ("a consonant", "consonant"), ("any letter", "any")],
            description="Swap advice",
            **sized("200px"),
        )
        self.first_tile = widgets.Text(description="Special round: first tile", **sized("215px"))
        self.must_play = widgets.Text(description="Must play", **sized("145px"))
        slots = [("none", 0), *((str(slot), slot) for slot in range(1, MAX_TILES + 1))]
        self.vowel_slot = widgets.Dropdown(options=slots, description="Vowel slot", **sized("145px"))
        self.zero_vowels, self.types_off = checkbox("Vowels score 0", False), checkbox("Types off", False)
        self.plays = widgets.Select(options=[], rows=15, description="Plays", **sized("99%"))
        self._play = button("Play it", "Take its tiles off the board", self._play_soon)
        self._play.button_style = "primary"
        presses = [
            self._play,
            button("Strike out", "The game refused this word", lambda: self._when_ready(self._strike_out)),
            button("Undo", "Take back the last play, strike or Clear", self._undo, repeats=True),
            button("Clear", "Empty the board", lambda: self._replace((None,) * MAX_TILES)),
        ]
        for press in presses:
            press.add_class("wordlab-then-type")

        self._board, self._breakdown, self._advice = RackBoard(), widgets.HTML(), widgets.HTML()
        self._slots: _Slots = (None,) * MAX_TILES
        self._history: list[Callable[[], None]] = []  # each takes back a press
        self._solved: _Solved | None = None
        self._chosen: Play | None = None
        self._text_is_newer = False
        self.children = [
            row(*self.slots),
            self._status,
            self._advice,
            row(
                self._board,
                widgets.VBox([self.plays, row(*presses).add_class("wordlab-tight")]).add_class("wordlab-plays"),
                self._breakdown.add_class("wordlab-breakdown"),
            ).add_class("wordlab-top"),
            widgets.HTML(f"<span class='wordlab-note'>{_KEYS}</span>"),
            row(self.tiles, self.swap),
            row(self.picker, self.without),
            widgets.HTML(f"<span class='wordlab-note'>{_OTHER_LIST}</span>"),
            Fold(
                "Filters, special rounds and other letters",
                row(self.familiar_only, self.allow_blocked, self.emerald, self._chooser),
                row(self.min_length, self.max_length, self.max_score, self.prefix, self.suffix, self.contains),
                row(self.first_tile, self.must_play, self.vowel_slot, self.zero_vowels, self.types_off),
            ),
        ]
        self._board.on_msg(lambda _, message, __: self._guarded(lambda: self._obey(message))())
        self.plays.observe(lambda _: self._is_muted or self._guarded(self._explain)(), "index")
        self.tiles.observe(self._read_text, "value")
        self._watch(*self.slots, self._chooser, self.swap, self.max_score, *(getattr(self, name) for name in _OPTIONS))
        self.rack = tiles

    @property
    def rack(self) -> Rack:
        """The tiles on the board. Assign to it to lay others."""
        return _rack(self._slots)

    @rack.setter
    def rack(self, tiles: RackLike) -> None:
        self._lay(_padded(self._bag.rack(tiles)))

    @property
    def chosen(self) -> Play | None:
        """The play that is lit, with its breakdown."""
        return self._chosen

    def play(self) -> None:
        """Take the chosen play's tiles off the board, as Enter does.

        Raises
        ------
        WordlabError
            If there is no play.
        """
        self._settle()
        if self._chosen is None:
            raise self.error or WordlabError("There is no play to make. Type some tiles, or loosen the filters.")
        played, left = _places(self._slots, self._chosen), iter(self._chosen.left)
        self._replace(tuple(None if at in played or not tile else next(left) for at, tile in enumerate(self._slots)))

    def _play_soon(self) -> None:
        """Enter may come before the search is done. The board holds back later keys until the play is made."""

        def play() -> None:
            try:
                self.play()
            finally:
                self._board.send("played")

        self._when_ready(play)

    def _strike_out(self) -> None:
        if self._chosen is None:
            raise WordlabError("There is no play to strike out.")
        words = self._chosen.word.rstrip("!").split("+")
        word = max(words, key=lambda word: bool(_remark(word, self.lexicon)))  # of two, the one less likely to be known
        self._history.append(partial(self._unstrike, word))
        self.without.value = f"{self.without.value} {word}".strip()
        self._tell(f"{upper(word, self.lexicon.language)} is struck out. Undo takes that back.")

    def _unstrike(self, word: str) -> None:
        self.without.value = " ".join(one for one in self.without.value.replace(",", " ").split() if one != word)

    def _undo(self) -> None:
        if self._history:
            self._history.pop()()

    def _replace(self, slots: _Slots) -> None:
        self._history.append(partial(self._lay, self._slots))
        self._lay(slots)

    def _lay(self, slots: _Slots, edit: int | None = None) -> None:
        self._slots, self._text_is_newer = slots, False
        self._board.put(slots, edit)
        with self._muted():
            self.tiles.value = str(_rack(slots))
        self._refresh()

    def _read_text(self, _: object) -> None:
        if not self._is_muted:
            self._text_is_newer = True
            self._refresh()

    def _obey(self, message: dict[str, Any]) -> None:
        if "play" in message:
            self._play_soon()
        else:
            self._lay(tuple(tile and self._tile(**tile) for tile in message["slots"]), message["edit"])

    def _tile(self, face: str, **marks: Any) -> Tile:
        return replace(self._bag.rack([face])[0], **marks)

    def _arguments(self) -> dict[str, Any]:
        cap = self.max_score.value.strip().replace(",", "")
        if cap and not (cap.isdecimal() and len(cap) < 19):
            raise WordlabError("`max_score` takes a whole number. Leave it empty for no limit.")
        return {name: getattr(self, name).value for name in _OPTIONS} | {
            "lexicon": self.lexicon,
            "bag": self._chooser.read(self.lexicon.language),
            "modifiers": [slot.value for slot in self.slots if slot.value],
            "vowel_slot": self.vowel_slot.value or None,
            "max_score": int(cap) if cap else None,
        }

    def _compute(self) -> pd.DataFrame:
        arguments, advice = self._arguments(), ""
        self._bag = arguments["bag"] or Bag()
        self._board.values = self._bag.values
        if self._text_is_newer:
            laid = _padded(self._bag.rack(self.tiles.value))
            if self._text_is_newer:  # unless the board was typed on meanwhile
                self._slots = laid
                self._board.put(laid)
        slots = self._slots
        if len(_rack(slots)) < MIN_TILES:
            raise StillTypingError(f"Click the board and type at least {MIN_TILES} tiles.")
        plays = racks.solve(_rack(slots), top=_LISTED, **arguments)
        if self.swap.value:
            advice = _advice(racks.swaps(_rack(slots), top=1, to=self.swap.value, **arguments))
        self._solved = _Solved(slots, arguments, plays, advice)
        return plays

    def _show(self, result: pd.DataFrame) -> str:
        assert self._solved is not None
        self._advice.value, lexicon = self._solved.advice, self._solved.arguments["lexicon"]
        show(self._advice, self._advice.value)
        width = len(f"{max(result['score'], default=0):,}")
        labels = [
            f"{r.score:\u2007>{width},}\u2007{upper(r.word, lexicon.language)}{_remark(r.word, lexicon)}"
            for r in result.itertuples()
        ]
        with self._muted():
            self.plays.options = labels
            self.plays.index = 0 if labels else None
        self._explain()
        if result.empty:
            return "These tiles have no such play."
        tiles = counted(len(_rack(self._solved.slots)), "tile")
        return f"{tiles}. The best play is {upper(result['word'][0], lexicon.language)}, for {result['score'][0]:,}."

    def _explain(self) -> None:
        solved, index, chosen, lit = self._solved, self.plays.index, None, []
        if solved is not None and index is not None and index < len(solved.plays):
            chosen = racks.score(solved.plays["tiles"][index], _rack(solved.slots), **solved.arguments)
            lit = _places(solved.slots, chosen)
        self._chosen, self._board.lit, self._play.disabled = chosen, lit, chosen is None
        self._breakdown.value = chosen._repr_html_() if chosen else ""

    def _clear(self) -> None:
        self._solved = None
        show(self._advice, False)
        with self._muted():
            self.plays.options = []
        self._explain()


def _rack(slots: _Slots) -> Rack:
    return Rack([tile for tile in slots if tile])


def _padded(rack: Rack) -> _Slots:
    return (*rack, *[None] * MAX_TILES)[:MAX_TILES]


def _places(slots: _Slots, play: Play) -> list[int]:
    filled = [at for at, tile in enumerate(slots) if tile]
    return [filled[position] for position in play.positions]


def _remark(play: str, lexicon: Lexicon) -> str:
    words = [word if word in lexicon else word.removeprefix("re") for word in play.rstrip("!").split("+")]
    words = [word for word in words if word in lexicon]
    if any(map(lexicon.is_blocked, words)):
        return " (blocked)"
    return "" if all(map(lexicon.is_familiar, words)) else " (rare)"


def _advice(swaps: pd.DataFrame) -> str:
    if swaps.empty:
        return "No swap gives a better play."
    best = swaps.iloc[0]
    swap = f"Swap <b>{escape(best['swap'])}</b> for <b>{best['letter'].upper()}</b>"
    return f"{swap} to play <b>{best['word'].upper()}</b> for {best['score']:,}, a gain of {best['gain']:,}."
