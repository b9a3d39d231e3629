"""The calendar builder panel."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted, listed
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike
from wordlab.ladders import Calendar, Day, Graph, Rules
from wordlab.panels._base.controls import Fold, button, is_muted, menu, muted, offer, row, show, sized, stack
from wordlab.panels._base.document import Document
from wordlab.panels._base.export import Export
from wordlab.panels._base.files import Chosen, FileChooser
from wordlab.panels._base.worker import StillTypingError
from wordlab.panels._ladders.day_controls import Change, DayControls, History
from wordlab.panels._ladders.day_list import DayList, tally
from wordlab.panels._ladders.options import CalendarOptions
from wordlab.panels._ladders.rules import CALENDAR_FORMATS, CALENDAR_OPTIONS, LadderPanel, Source, with_days
from wordlab.panels._ladders.year_map import YearMap, colourings, is_frozen, is_kept
from wordlab.words import Vectors, upper

_EDITS_TO_UNDO = 100  # of those that a calendar comes with
# The calendar being edited; pairs for a new one to place; the days that the last edit moved; the one it was about
_UNEDITED: dict[str, Any] = {"calendar": None, "placed": None, "moved": (), "about": None}


class CalendarBuilder(LadderPanel):
    """Schedule a calendar or open one, review and edit its days, and save it. `result` is the Calendar.

    Until the first edit, a change of an option schedules it afresh. From then on an option moves only the days that
    must move, as in `ladders.refill`, and other rules or words move none: the audit shows what Refill would mend.

    Parameters
    ----------
    source : Graph, Lexicon or WordListPicker, optional
        The default is the bundled English.
    start : str or date, optional
        The default is next Monday.
    calendar : Calendar, optional
        One to edit, in place of a new one.
    pairs : DataFrame, optional
        With a `calendar`, the table that it was made from. Without, the pairs to choose the days from or,
        if they are no more than the days, pairs to place on days of their bands.

    Attributes
    ----------
    start, days, theme, audience, seed, cooldown, themes, avoid, target, maximise, by, par, verdicts : widgets
    spelling, graded, familiar_only, need_familiar_route, allow_inflected, allow_blocked, share_letters : widgets
        The options of `ladders.schedule`.
    measure : Dropdown
        What the colours show.
    findings : DataFrame
        The `ladders.audit` of the result.

    Examples
    --------
    >>> builder = CalendarBuilder(start="2027-01-04", days=14)
    >>> len(builder.wait()), builder.day.band
    (14, 1)
    """

    def __init__(
        self,
        source: Source = None,
        start: DateLike | None = None,
        days: int = 365,
        *,
        rules: Rules | str | None = None,
        vectors: Vectors | None = None,
        calendar: Calendar | None = None,
        pairs: pd.DataFrame | None = None,
    ) -> None:
        super().__init__(source, rules, calendar)
        self.findings: pd.DataFrame | None = None
        placed = pairs if pairs is not None and calendar is None and len(pairs) <= days else None
        self._pairs, self._vectors = pairs if placed is None else None, vectors
        self._sources: dict[str, Any] = {"vectors": vectors}  # of the calendar on show
        self._accepted: tuple | None = None  # a calendar's word list, and the other one that it may be edited under

        self._options = CalendarOptions(start, days)
        self.__dict__.update(self._options.controls)
        self._named |= self._options.named
        self.measure = menu("Colour by", (), "190px")
        self._map, self._edits, self._stock = YearMap(), History(self._submit), widgets.HTML()
        self._stock_fold = Fold("Good days left in stock", self._stock)
        self._day_controls = DayControls(self._submit, self._sources, self._map)
        verdicts = [
            button("Keep (K)", "Approve the day, and go on to the next", lambda: self._judge("k")),
            button("Next best (N)", "Rule out the pair, and take the next best", lambda: self._judge("n")),
            button("Rule out the word (X)", "Rule out this word, and replace the pair", lambda: self._judge("x")),
        ]
        self._rule_out = verdicts[2]
        self._list = DayList(self._map, row(*(one.add_class("wordlab-then-type") for one in verdicts)))
        self._refill = button("Refill", "Give new pairs to the days that must move", self._press_refill)
        self._more = widgets.IntText(28, description="More days", **sized("135px"))
        self._extend = button("Extend", "Add that many days after the last", self._press_extend)
        self._restart = button("Start over", "Schedule afresh, with these options", self._start_over)
        self._export, self._file = (
            Export(self, "calendar", CALENDAR_FORMATS),
            FileChooser("Open…", CALENDAR_OPTIONS),
        )
        self._named |= self._file.fields
        self._view = stack(
            self._map,
            row(self.measure, self._refill, self._more, self._extend, self._restart),
            widgets.Box([self._list, self._day_controls]).add_class("wordlab-editor"),
            row(self._edits, self._stock_fold).add_class("wordlab-top"),
        )
        self.children = [self._setup, self._options, self._status, self._view, row(self._export, self._file)]
        self._clear()

        self._file.opens(self._edit, self._open)
        self._watch(self.measure, self._day_controls.theme, self._stock_fold.toggle)
        self._watch(self._map, name="selected")
        self._list.table.on_msg(lambda _, message, __: self._judge(message["hotkey"]) if "hotkey" in message else None)
        stages = self._stages(with_days(calendar), "") if calendar is not None else []
        self._start(" ".join(self._options.controls), stages, **_UNEDITED | {"placed": placed})
        self._export.saved = calendar

    @property
    def day(self) -> Day | None:
        """The day that is selected in the heat map. Set it to a date to select that."""
        return self._selected_in(self.result) if self.result else None

    @day.setter
    def day(self, date: DateLike) -> None:
        self._settle()
        self._map.selected = (self.result or self.wait())[date].date.isoformat()

    # Changes

    def _holding(self, calendar: Calendar) -> dict[str, Any]:
        return self._options.values(calendar) | _UNEDITED | {"calendar": calendar}

    def _stages(self, calendar: Calendar, first_note: str) -> list[tuple[str, dict[str, Any]]]:
        """A step for each edit that the calendar comes with, so that Undo takes back the last of those."""
        stages = [calendar]
        while stages[0].history and len(stages) <= _EDITS_TO_UNDO:
            stages.insert(0, stages[0].undo())
        return [(one.history[-1].note if at else first_note, self._holding(one)) for at, one in enumerate(stages)]

    def _take(self, name: str, change: Any) -> None:
        """Once a calendar has been edited, a change of an option or of the rules is one more edit."""
        calendar = self._document.calendar
        if calendar is None or is_muted():
            return super()._take(name, change)

        def edit(graph: Graph, calendar: Calendar) -> Calendar:
            if name in self._options.FIXED:
                raise WordlabError(f"`{name}` is for a new calendar. Press “Start over” to change it.")
            if name == "rules":
                graph = self._graph_of(self._document | {"rules": change.new})
                return ladders.rate(graph, calendar, vectors=self._vectors)
            return ladders.refill(graph, calendar, **self._options.argument(name, change.new), **self._sources)

        return self._submit(edit)

    def _submit(self, change: Change) -> None:
        self._edit(partial(self._apply, change))

    def _apply(self, change: Change) -> str | None:
        before = self.result or self._document.calendar
        try:
            if before is None:
                raise WordlabError("There is no calendar to edit. Mend that first.")
            if (lists := self._other_list(before)) and lists != self._accepted:
                question = f"Edit it under {lists[1]}, though it was made on {lists[0]}?"
                self._ask(question, "Edit anyway", partial(self._accept, lists, change))
                return None
            after = change(self.graph, before)
        finally:
            self._draw(Document())  # a control that asked for this shows the document again
        if after == before:
            return "Nothing had to change."
        differences = ladders.compare(before, after).query("change in ['added', 'replaced', 'reversed']")
        moved = tuple(date.date() for date in differences["date"])
        note = ". ".join(edit.note for edit in after.history[len(before.history) :]) or "Edit"
        rules = {} if after.rules in (None, before.rules) else {"rules": after.rules}
        judged = (day.date for day in after if is_kept(before, day) != is_kept(after, day))
        about = str(dates.pop()) if len(dates := {*moved, *judged}) == 1 else None
        self._change(note, self._holding(after) | rules | {"moved": moved, "about": about})
        if len(after.vetoes) > len(before.vetoes) and not moved:
            return f"{note}. Refill moves the days that have it."
        return f"{note}: {listed(moved, 4)}." if moved and note.startswith("Refill") else f"{note}."

    def _accept(self, lists: tuple, change: Change) -> None:
        self._accepted = lists
        self._submit(change)

    def _other_list(self, calendar: Calendar) -> tuple | None:
        """The names and fingerprints of the calendar's word list and the panel's, if they differ."""
        words = self.lexicon
        if calendar.fingerprint in (None, words.fingerprint):
            return None
        with collect_warnings():  # that this list lacks a word which the calendar's lost
            if calendar.word_edits and words.edit(**calendar.word_edits).fingerprint == calendar.fingerprint:
                return None  # the calendar brings those changes with it
        name = words.name if words.name != calendar.wordlist else f"another version of {words.name}"
        return calendar.wordlist, name, calendar.fingerprint, words.fingerprint

    def _press_refill(self) -> None:
        self._submit(lambda graph, calendar: ladders.refill(graph, calendar, **self._sources))

    def _press_extend(self) -> None:
        days = self._more.value
        self._submit(lambda graph, calendar: ladders.extend(graph, calendar, days, **self._sources))

    def _place(self, pairs: pd.DataFrame) -> None:
        """A new calendar takes them as one more option, so that its first day and the others can still change."""

        def place() -> str | None:
            if self._document.calendar is not None:
                return self._apply(lambda graph, one: ladders.place(graph, one, pairs, vectors=self._vectors))
            placed = pd.concat([self._document.placed, pairs], ignore_index=True).drop_duplicates(["start", "target"])
            self._change(f"Place {counted(len(pairs), 'pair')}", {"placed": placed})
            return None

        self._edit(place)

    def _judge(self, key: str) -> None:
        """Give a verdict on the selected day: k keeps it, n rules out its pair, and x its weaker word."""
        date = self._map.selected

        def replace(graph: Graph, calendar: Calendar) -> Calendar:
            day = calendar[date]
            calendar = calendar.veto(self._weaker_word(day) if key == "x" else (day.start, day.target), "review")
            return ladders.swap(graph, calendar, date, **self._sources)

        if key == "k":
            with muted():
                self._map.selected = self._list.next_date() or date
        self._submit(replace if key != "k" else lambda _, calendar: calendar.approve(date))

    def _weaker_word(self, day: Day) -> str:
        """The word that the review faults, or else the less familiar of the two."""
        at_fault, words = set(self._concerns.loc[self._concerns["date"] == str(day.date), "word"]), self.lexicon
        scores = {word: words.familiarity(word) if word in words else None for word in (day.start, day.target)}
        return min(scores, key=lambda word: (word not in at_fault, scores[word] or 0))

    def _move(self, back: bool) -> None:
        """Go to the day that the step was about."""
        before = self._document
        super()._move(back)
        if self._document is not before and (date := (before if back else self._document).about):
            self._map.selected = date

    def _unless_unsaved(self, question: str, yes: str, press: Callable[[], Any]) -> Any:
        document = self._document
        if (document.calendar is None and document.placed is None) or self.result == self._export.saved:
            return press()
        return self._ask(f"This calendar has changes that are not saved. {question}", yes, press)

    def _start_over(self) -> None:
        def start_over() -> str:
            self._change("Start over", _UNEDITED)
            return "Undo brings back the calendar before."

        self._edit(partial(self._unless_unsaved, "Start over all the same?", "Start over", start_over))

    def _open(self, file: Chosen) -> str | None:
        with collect_warnings() as warnings:
            opened = self._read_calendar(self._file, file)

        def take_up() -> str:
            for note, values in self._stages(opened["calendar"], f"Open {file.name}"):
                self._change(note, opened | values)
            self._export.saved = opened["calendar"]
            for message in warnings:
                warn(message)
            return f"Opened {file.name}."

        return self._unless_unsaved(f"Open {file.name} all the same?", "Open", take_up)

    # The result

    def _arrange(self, document: Document) -> None:
        for name in self._options.FIXED:
            self._controls[name].disabled = document.calendar is not None
        show(self._restart, document.calendar is not None or document.placed is not None)

    def _compute(self, document: Document) -> Calendar:
        graph, calendar, self._taken = self._graph_of(document), document.calendar, ""
        if calendar is None:
            if document.start is None:
                raise StillTypingError("Choose the first day.")
            options = self._options.arguments(document)
            if path := document.verdicts.strip(' "'):  # read each time, since the file may have changed
                last = options["verdicts"] = Calendar.load(path)
                taken = counted(len(last.vetoes), "veto", "vetoes"), counted(len(last.approved), "approved pair")
                self._taken = f" It has {taken[0]} and {taken[1]} from {Path(path).name}."
            calendar = self._once(ladders.schedule, graph, vectors=self._vectors, pairs=self._pairs, **options)
            if document.placed is not None:
                calendar = self._once(ladders.place, graph, calendar, document.placed, vectors=self._vectors)
        elif lists := self._other_list(calendar):
            warn(
                f"This calendar was made on {lists[0]}, and the panel has {lists[1]}. Choose its list under `lexicon`."
            )
        self._sources["pairs"] = self._pairs if calendar.settings.own_pairs else None
        self.findings = self._once(ladders.audit, graph, calendar)
        return calendar

    def _selected_in(self, calendar: Calendar) -> Day | None:
        return next((day for day in calendar if day.date.isoformat() == self._map.selected), None)

    def _show(self, document: Document, result: Calendar) -> str:
        graph, findings, shown = self._graph_of(document), self.findings, result
        assert findings is not None
        with collect_warnings():  # the audit says the same
            if any(day.routes is None for day in result):  # as in a file of bare pairs
                shown = self._once(ladders.rate, graph, result, vectors=self._vectors)
            self._concerns = concerns = self._once(ladders.review, graph, result, vectors=self._vectors)
        day = self._selected_in(shown) or shown.days[0]
        with muted():
            self._map.selected = self._map.selected if self._selected_in(result) else day.date.isoformat()
            offer(self.measure, [(title, name) for name, title in colourings(shown).items()])
            faulty: set[dt.date] = {date.date() for date in findings.query("severity == 'error'")["date"]}
            self._map.paint(shown, self.measure.value, changed=set(document.moved), error=faulty)
            self._list.update(shown, findings, concerns)
            self._edits.update(result)
        self._rule_out.description = f"Rule out {upper(self._weaker_word(day), result.language)} (X)"
        for part in (self._view, self._export):
            show(part, True)
        self._show_day(graph, result, day, findings)
        if self._stock_fold.toggle.value:
            self._stock.value = self._stock_text(graph, result)
        pinned = f" {counted(len(result.pins), 'day')} pinned." * bool(result.pins)
        to_review = f" {counted(len(concerns), 'day')} to review." * bool(len(concerns))
        return f"{result.describe()}{self._taken}{pinned} {tally(findings)}{to_review}"

    def _show_day(self, graph: Graph, calendar: Calendar, day: Day, findings: pd.DataFrame) -> None:
        today, concerns, others = pd.Timestamp(day.date), self._concerns, None
        remarks = [(one.severity, self._worded(one.detail)) for one in findings[findings["date"] == today].itertuples()]
        remarks = remarks or [("warning", concern) for concern in concerns.loc[concerns["date"] == today, "concern"]]
        if not is_frozen(calendar, day) and day.date not in calendar.pins:
            try:
                theme = self._day_controls.theme.value.strip() or None
                others = self._once(ladders.alternatives, graph, calendar, day.date, theme=theme, **self._sources)
                remarks += [] if len(others) else [("note", "No other pair fits this day.")]
            except CancelledError:  # the calendar must stay in reach of Save
                pass
            except WordlabError as error:
                remarks.append(("note", self._worded(f"No alternatives: {error.marked}")))
        self._day_controls.update(calendar, day, remarks, others)

    def _stock_text(self, graph: Graph, calendar: Calendar) -> str:
        try:
            stock = self._once(ladders.stock, graph, calendar, **self._sources)
        except WordlabError as error:
            return escape(self._worded(error.marked))
        rules = ("with no word twice" if pd.isna(n) else f"with a cooldown of {n} days" for n in stock["cooldown"])
        lines = (f"<b>{good:,}</b> {rule}" for good, rule in zip(stock["good_days"], rules, strict=True))
        return "<br>".join(
            [f"Of the next {stock['days'][0]} days, a fair and plainly related pair is left for at most", *lines]
        )

    def _clear(self) -> None:
        for part in (self._view, self._export):
            show(part, False)
