"""The rack solver panel."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import racks
from wordlab._checks import counted
from wordlab._errors import WordlabError
from wordlab.panels._base.controls import Entry, Fold, button, checkbox, menu, muted, note, number, row, show, sized
from wordlab.panels._base.document import Document
from wordlab.panels._base.words import WordListPicker, WordsPanel
from wordlab.panels._base.worker import StillTypingError
from wordlab.panels._racks.controls import MAX_TILES, BagChooser, Modifiers, ModifierSlots, RackBoard, read_bag
from wordlab.racks import Bag, Play, Rack, Tile
from wordlab.words import Lexicon, upper

_LISTED, MIN_TILES = 30, 4
_OPTIONS = (
    "min_length max_length prefix suffix contains familiar_only allow_blocked emerald "
    "first_tile must_play zero_vowels types_off without"
)
_SWAPS = {"off": "", "a vowel": "vowel", "a consonant": "consonant", "any letter": "any"}
RackLike = str | Iterable[str | Tile]
_KEYS = "Click the board and type. <b>, . /</b> give ING, ERS and QU; <b>* ! + =</b> are tiles; Enter plays."
_OTHER_LIST = (
    "The game has its own dictionary: about one best play in seven from the bundled list is not in it. Strike out a"
    " word that it refuses, or load the nearest public list, Wordnik's (github.com/wordnik/wordlist)."
)
_Slots = tuple[Tile | None, ...]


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
        self.modifiers, self.bag = ModifierSlots(modifiers), BagChooser(bag)
        self.slots, self._named["bag"] = self.modifiers.parts, self.bag.upload
        self.without = Entry("Struck out", "words that the game refused", "380px")
        self.tiles = widgets.Text(description="As text", placeholder="QU ING E+5 S:golden *", **sized("560px"))
        self.min_length = number("Fewest tiles", MIN_TILES, MIN_TILES, MAX_TILES, "140px")
        self.max_length = number("Most tiles", MAX_TILES, MIN_TILES, MAX_TILES, "130px")
        self.max_score = widgets.Text(description="Score at most", **sized("160px"))
        self.prefix, self.suffix, self.contains = (
            widgets.Text(description=label, **sized("115px")) for label in ("Starts", "Ends", "Has")
        )
        self.familiar_only = checkbox("Familiar words only", False)
        self.allow_blocked = checkbox("Blocked words too", False)
        self.emerald = menu("Emeralds", {f"{case} case": case for case in ("mean", "worst", "best")}, "175px")
        self.swap = menu("Swap advice", _SWAPS, "200px")
        self.first_tile = widgets.Text(description="First tile", **sized("130px"))
        self.must_play = widgets.Text(description="Must play", **sized("145px"))
        self.vowel_slot = menu("Vowel slot", {"none": 0} | {str(n): n for n in range(1, MAX_TILES + 1)}, "145px")
        self.zero_vowels, self.types_off = checkbox("Vowels score 0", False), checkbox("Types off", False)
        self.plays = widgets.Select(options=[], rows=15, description="Plays", **sized("99%"))
        self._play = button("Play it", "Take its tiles off the board", lambda: self._obey({"play": True}))
        self._play.button_style = "primary"
        self._strike = button("Strike out", "The game refused this word", lambda: self._edit(self._strike_out))
        empty = button("Clear", "Empty the board", lambda: self._change("Clear", _laid(_padded(()))))
        presses = row(*(one.add_class("wordlab-then-type") for one in (self._play, self._strike, empty)))

        self._board, self._breakdown, self._advice = RackBoard(), widgets.HTML(), widgets.HTML()
        self._chosen: Play | None = None
        special = [self.first_tile, self.must_play, self.vowel_slot, self.zero_vowels, self.types_off]
        self.children = [
            self.modifiers,
            self._status,
            self._advice,
            row(
                self._board,
                widgets.VBox([self.plays, presses.add_class("wordlab-tight")]).add_class("wordlab-plays"),
                self._breakdown.add_class("wordlab-breakdown"),
            ).add_class("wordlab-top"),
            widgets.HTML(note(_KEYS)),
            row(self.tiles, self.swap),
            row(self.picker, self.without),
            widgets.HTML(note(_OTHER_LIST)),
            Fold(
                "Filters, special rounds and other letters",
                row(self.familiar_only, self.allow_blocked, self.emerald, self.bag),
                row(self.min_length, self.max_length, self.max_score, self.prefix, self.suffix, self.contains),
                row(widgets.Label("Special round:"), *special),
            ),
        ]
        self._board.on_msg(lambda _, message, __: self._obey(message))
        self._watch(self.plays, name="index")
        slots = _padded((bag or Bag()).rack(tiles))
        self._start(f"tiles modifiers bag swap max_score vowel_slot {_OPTIONS}", **_laid(slots))

    @property
    def rack(self) -> Rack:
        """The tiles on the board. Assign to it to lay others."""
        return _rack(self._document.slots)

    @rack.setter
    def rack(self, tiles: RackLike) -> None:
        self._change("Change the tiles", _laid(_padded(self._bag(self._document).rack(tiles))))

    @property
    def chosen(self) -> Play | None:
        """The play that is lit, with its breakdown."""
        self._settle()
        return self._chosen

    def play(self) -> None:
        """Take the chosen play's tiles off the board, as Enter does. With no play, it raises WordlabError."""
        chosen, slots = self.chosen, self._document.slots
        if chosen is None:
            raise self.error or WordlabError("There is no play to make. Type some tiles, or loosen the filters.")
        played, left = _places(slots, chosen), iter(chosen.left)
        slots = tuple(None if at in played or not tile else next(left) for at, tile in enumerate(slots))
        self._change(f"Play {upper(chosen.word, self.lexicon.language)}", _laid(slots))

    # Changes

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        return {"text_is_newer": True} if name == "tiles" else {}

    def _strike_out(self) -> str:
        if self._chosen is None:
            raise WordlabError("There is no play to strike out.")
        words = self._chosen.word.rstrip("!").split("+")
        word = max(words, key=lambda word: bool(_remark(word, self.lexicon)))  # of two, the one less likely to be known
        name = upper(word, self.lexicon.language)
        self._change(f"Strike out {name}", {"without": f"{self._document.without} {word}".strip()})
        return f"{name} is struck out."

    def _obey(self, message: dict[str, Any]) -> None:
        def play() -> None:  # the board holds back later keys until the play is made
            try:
                self.play()
            finally:
                self._board.send("played")

        def tile(face: str, **marks: Any) -> Tile:
            return replace(self._bag(self._document).rack([face])[0], **marks)

        if "play" in message:
            return self._press(play)
        slots = tuple(one and tile(**one) for one in message["slots"])
        self._board.put(slots, message["edit"])
        return self._change("Type on the board", _laid(slots), run="board")

    # The result

    def _bag(self, document: Document) -> Bag:
        return self._once(read_bag, document.bag, self.lexicon.language) or Bag()

    def _arguments(self, document: Document) -> dict[str, Any]:
        cap = document.max_score.strip().replace(",", "")
        if cap and not (cap.isdecimal() and len(cap) < 19):
            raise WordlabError("`max_score` takes a whole number. Leave it empty for no limit.")
        return document.pick(_OPTIONS) | {
            "lexicon": self.lexicon,
            "bag": self._once(read_bag, document.bag, self.lexicon.language),
            "modifiers": list(filter(None, document.modifiers)),
            "vowel_slot": document.vowel_slot or None,
            "max_score": int(cap) if cap else None,
        }

    def _arrange(self, document: Document) -> None:
        self._board.put(document.slots)

    def _compute(self, document: Document) -> pd.DataFrame:
        bag = self._bag(document)
        self._board.values = bag.values
        if document.text_is_newer:
            document = self._fill_in(slots=_padded(bag.rack(document.tiles)), text_is_newer=False)
        if len(rack := _rack(document.slots)) < MIN_TILES:
            raise StillTypingError(f"Click the board and type at least {MIN_TILES} tiles.")
        return racks.solve(rack, top=_LISTED, **self._arguments(document))

    def _show(self, document: Document, result: pd.DataFrame) -> str:
        rack, arguments, lexicon = _rack(document.slots), self._arguments(document), self.lexicon
        if result is not self.result:
            width = len(f"{max(result['score'], default=0):,}")
            with muted():
                self.plays.options = [
                    f"{score:\u2007>{width},}\u2007{upper(word, lexicon.language)}{_remark(word, lexicon)}"
                    for score, word in zip(result["score"], result["word"], strict=True)
                ]
                self.plays.index = 0 if len(result) else None
        index = self.plays.index
        self._light(None if index is None else racks.score(result["tiles"][index], rack, **arguments), document.slots)
        if document.swap:
            self._advice.value = _advice(self._once(racks.swaps, rack, top=1, to=document.swap, **arguments))
        show(self._advice, document.swap)
        if result.empty:
            return "These tiles have no such play."
        best = f"{upper(result['word'][0], lexicon.language)}, for {result['score'][0]:,}"
        return f"{counted(len(rack), 'tile')}. The best play is {best}."

    def _light(self, play: Play | None, slots: _Slots) -> None:
        self._chosen, self._board.lit, self._play.disabled = play, _places(slots, play) if play else [], play is None
        self._breakdown.value = play._repr_html_() if play else ""

    def _clear(self) -> None:
        show(self._advice, False)
        with muted():
            self.plays.options = []
        self._light(None, ())


def _laid(slots: _Slots) -> dict[str, Any]:
    return {"slots": slots, "tiles": str(_rack(slots)), "text_is_newer": False}


def _rack(slots: _Slots) -> Rack:
    return Rack([tile for tile in slots if tile])


def _padded(rack: Iterable[Tile]) -> _Slots:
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
