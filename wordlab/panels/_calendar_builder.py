"""The calendar builder panel."""

from __future__ import annotations

import datetime as dt
from collections import deque
from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import ladders
from wordlab._checks import counted, listed
from wordlab._errors import CancelledError, WordlabError, collect_warnings, warn
from wordlab._files.dates import DateLike
from wordlab.ladders import Calendar, Day, Graph, Rules
from wordlab.panels._calendar_controls import Change, DayControls, History
from wordlab.panels._controls import Fold, Upload, button, offer, row, show, sized, stack, uploaded
from wordlab.panels._day_list import DayList, tally
from wordlab.panels._export import Export
from wordlab.panels._file_options import FileOptions
from wordlab.panels._ladder_panel import CALENDAR_FORMATS, LadderPanel, Source
from wordlab.panels._schedule_options import ScheduleOptions
from wordlab.panels._year_map import YearMap, colourings, is_frozen, is_kept
from wordlab.words import Vectors, upper


class CalendarBuilder(LadderPanel):
    """Schedule a calendar or open one, review and edit its days, and save it. `result` is the Calendar.

    After the first edit the options of a new calendar are put away, so that none of them can discard your work.
    Another word list then leaves the days as they are, and the audit shows what Refill would mend.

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
        Options of `ladders.schedule`. A cooldown of -1 is "never twice".
    graded, familiar_only, need_familiar_route, allow_inflected, allow_blocked, share_letters : widgets
        Its options that are on or off.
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
        self._sources: dict[str, Any] = {"vectors": vectors}
        self._pairs = pairs
        # The calendar being edited, or None while the options describe it; and that calendar as it came
        self._live = self._untouched = None if calendar is None else _with_days(calendar)
        self._earlier: list[Calendar] = []  # for Undo
        self._changes: deque[Change] = deque()
        self._accepted: tuple | None = None  # a calendar's word list, and the other one that it may be edited under
        self._memory: dict[str, tuple] = {}  # by call: the key, the result, its warnings, and what the ids stand for
        self._moved: list[dt.date] = []
        self._cautions: list[str] = []  # from opening the calendar, or from its last edit
        self._shown: Calendar | None = None  # the result, with any figures that it lacks
        self._drawn: tuple = (None, None)
        self._placed: pd.DataFrame | None = None

        self._options = ScheduleOptions(start, days)
        self.__dict__.update(self._options.controls)
        self._named |= self._options.named
        self.measure = widgets.Dropdown(options=["relatedness"], description="Colour by", **sized("190px"))
        self._map, self._history, self._stock = YearMap(), History(self._submit), widgets.HTML()
        self._stock_fold = Fold("Good days left in stock", self._stock)
        self._day_controls = DayControls(self._submit, self._sources, self._map)
        verdicts = [
            button("Keep (K)", "Approve the day, and go on to the next", lambda: self._judge("k")),
            button("Next best (N)", "Rule out the pair, and take the next best", lambda: self._judge("n")),
            button("Rule out the word (X)", "Rule out this word, and replace the pair", lambda: self._judge("x")),
        ]
        self._rule_out = verdicts[2]
        self._list = DayList(self._map, row(*(one.add_class("wordlab-then-type") for one in verdicts)))
        self._undo = button("Undo", "", lambda: self._submit(self._take_back, ask=False), repeats=True)
        self._refill = button("Refill", "Give new pairs to the days that must move", self._press_refill)
        self._more = widgets.IntText(28, description="More days", **sized("135px"))
        self._extend = button("Extend", "Add that many days after the last", self._press_extend)
        self._upload, self._file = Upload("Open…"), FileOptions("sheet", "encoding")
        orders = [("in which order?", ""), ("day first", True), ("month first", False)]
        self._file.fields["day_first"] = widgets.Dropdown(options=orders, description="Dates", **sized("190px"))
        self._file.hide()
        self._named |= self._file.fields
        self._restart = button("Start over", "Make a new calendar. Undo brings this one back", self._take_up)
        self._export = Export(self, "calendar", CALENDAR_FORMATS)
        self._view = stack(
            self._map,
            row(self.measure, self._undo, self._refill, self._more, self._extend, self._restart),
            widgets.Box([self._list, self._day_controls]).add_class("wordlab-editor"),
            row(self._history, self._stock_fold).add_class("wordlab-top"),
        )
        files = row(self._export, self._upload, *self._file.fields.values())
        self.children = [self._setup, self._options, self._status, self._view, files]
        self._clear()

        self._watch(*self._options.controls.values())
        for control in (self._upload, *self._file.fields.values()):
            control.observe(self._guarded(self._open), "value")
        self.measure.observe(lambda _: None if self._is_muted else self._paint(), "value")
        self._watch(self._map, name="selected")
        self._watch(self._day_controls.theme, self._stock_fold.toggle)
        self._list.table.on_msg(lambda _, message, __: self._judge(message["hotkey"]) if "hotkey" in message else None)
        if pairs is not None and calendar is None and len(pairs) <= days:
            self._pairs = None
            self._place(pairs)
        self._refresh()

    @property
    def day(self) -> Day | None:
        """The day that is selected in the heat map. Set it to a date to select that."""
        return self._selected_in(self.result) if self.result else None

    @day.setter
    def day(self, date: DateLike) -> None:
        self._settle()
        self._map.selected = (self.result or self.wait())[date].date.isoformat()

    # Presses

    def _submit(self, change: Change, ask: bool = True) -> None:
        lists = self._other_list(self._live)
        if ask and lists and lists != self._accepted:

            def go_on() -> None:
                self._accepted = lists
                self._submit(change)

            return self._ask(f"Edit it under {lists[1]}, though it was made on {lists[0]}?", "Edit anyway", go_on)
        self._changes.append(change)
        return self._refresh()

    def _other_list(self, calendar: Calendar | None) -> tuple | None:
        """The names and fingerprints of the calendar's word list and the panel's, if they differ."""
        words = self.picker.result
        if calendar is None or words is None or calendar.fingerprint in (None, words.fingerprint):
            return None
        name = words.name if words.name != calendar.wordlist else f"another version of {words.name}"
        return calendar.wordlist, name, calendar.fingerprint, words.fingerprint

    def _press_refill(self) -> None:
        self._submit(lambda graph, calendar: ladders.refill(graph, calendar, **self._sources))

    def _press_extend(self) -> None:
        days = self._more.value
        self._submit(lambda graph, calendar: ladders.extend(graph, calendar, days, **self._sources))

    def _place(self, pairs: pd.DataFrame) -> None:
        if self._live is not None:
            return self._submit(lambda graph, one: ladders.place(graph, one, pairs, vectors=self._sources["vectors"]))
        # As one more option of a new calendar, so that the others stay in reach
        self._placed = pd.concat([self._placed, pairs], ignore_index=True).drop_duplicates(["start", "target"])
        return self._refresh()

    def _judge(self, key: str) -> None:
        """Give a verdict on the selected day: k keeps it, n rules out its pair, and x its weaker word."""
        date = self._map.selected

        def replace(graph: Graph, calendar: Calendar) -> Calendar:
            day = calendar[date]
            calendar = calendar.veto(self._weaker_word(day) if key == "x" else (day.start, day.target), "review")
            return ladders.swap(graph, calendar, date, **self._sources)

        if key == "k":
            with self._muted():
                self._map.selected = self._list.next_date() or date
        self._submit(replace if key != "k" else lambda _, calendar: calendar.approve(date))

    def _weaker_word(self, day: Day) -> str:
        """The word that the review faults, or else the less familiar of the two."""
        at_fault, words = set(self._concerns.loc[self._concerns["date"] == str(day.date), "word"]), self.lexicon
        scores = {word: words.familiarity(word) if word in words else None for word in (day.start, day.target)}
        return min(scores, key=lambda word: (word not in at_fault, scores[word] or 0))

    def _take_back(self, _: Graph, calendar: Calendar) -> Calendar:
        return self._earlier.pop() if self._earlier else calendar.undo()

    def _open(self) -> None:
        if self._upload.value and not self._is_muted:
            file = uploaded(self._upload)
            with collect_warnings() as warnings:
                calendar = _with_days(self._file.read(Calendar.load, file, self.lexicon.language))

            def take_up() -> None:
                self._take_up(calendar, warnings)
                self._tell(f"Opened {file.name}.")

            if self._live is self._untouched or self._live is self._export.saved:
                take_up()
            else:
                self._ask(
                    f"This calendar has edits that are not saved. Open {file.name} all the same?", "Open", take_up
                )

    def _take_up(self, calendar: Calendar | None = None, warnings: Iterable[str] = ()) -> None:
        self.cancel()
        self._settle()
        self._changes.clear()
        self._placed = None
        if self._live is not None:
            self._earlier.append(self._live)
        self._live, self._untouched, self._moved, self._cautions = calendar, calendar, [], list(warnings)
        if calendar is not None and calendar.rules is not None:
            self._set_rules(calendar.rules)
        self._refresh()

    # Work

    def _compute(self) -> Calendar:
        graph, vectors, calendar = self.graph, self._sources["vectors"], self._live
        if calendar is None:
            options = self._options.arguments()
            calendar = self._once(ladders.schedule, graph, vectors=vectors, pairs=self._pairs, **options)
            if self._placed is not None:
                calendar = self._once(ladders.place, graph, calendar, pairs=self._placed, vectors=vectors)
        self._sources["pairs"] = self._pairs if calendar.settings.own_pairs else None
        while self._changes:
            calendar = self._apply(self._changes[0], calendar)
            self._changes.popleft()
        for message in self._cautions:
            warn(message)
        if lists := self._other_list(calendar):
            warn(
                f"This calendar was made on {lists[0]}, and the panel has {lists[1]}. Choose its list under `lexicon`."
            )
        self.findings = self._once(ladders.audit, self.graph, calendar)
        return calendar

    def _apply(self, change: Change, calendar: Calendar) -> Calendar:
        """An edit that is refused leaves the calendar on show."""
        request, is_undo = self._request, change == self._take_back
        try:
            with collect_warnings() as warnings:
                changed = change(self.graph, calendar)
        except Exception as error:  # whatever it is, the calendar must stay in reach of Save
            if isinstance(error, CancelledError) and request != self._cancelled_request:
                raise  # only overtaken, so the next attempt makes the change
            self._cancelled_request = 0
            self._when_ready(lambda error=error: _raise(error))  # type: ignore[misc]
            return calendar
        differences = ladders.compare(calendar, changed).query("change in ['added', 'replaced', 'reversed']")
        self._moved = [date.date() for date in differences["date"]]
        if len(self._moved) == len(changed):  # as on going back to another calendar
            self._moved = []
        self._tell(_undone(calendar, changed) if is_undo else _news(calendar, changed, self._moved))
        judged = [day.date for day in changed if is_kept(calendar, day) != is_kept(changed, day)]
        if is_undo and len(dates := {*self._moved, *judged}) == 1:
            with self._muted():
                self._map.selected = dates.pop().isoformat()
        self._cautions = warnings
        if changed is not calendar:
            self._earlier += [] if is_undo else [calendar]
            self._live = changed
            if changed.rules is not None and changed.rules != calendar.rules:
                self._set_rules(changed.rules)
        return changed

    def _once(self, call: Any, *arguments: Any, **options: Any) -> Any:
        """The call's last result if nothing has changed, as when only another day is selected."""
        key = arguments, {name: id(one) if isinstance(one, pd.DataFrame) else one for name, one in options.items()}
        last = self._memory.get(call.__name__)
        if last is None or last[0] != key:
            with collect_warnings() as warnings:
                last = self._memory[call.__name__] = key, call(*arguments, **options), warnings, options
        for message in last[2]:
            warn(message)
        return last[1]

    # The view

    def _selected_in(self, calendar: Calendar) -> Day | None:
        return next((day for day in calendar if day.date.isoformat() == self._map.selected), None)

    def _show(self, result: Calendar) -> str:
        graph, vectors, findings, self._shown = self.graph, self._sources["vectors"], self.findings, result
        assert findings is not None
        with collect_warnings():  # the audit says the same
            if any(day.routes is None for day in result):  # as in a file of bare pairs
                self._shown = self._once(ladders.rate, graph, result, vectors=vectors)
            self._concerns = concerns = self._once(ladders.review, graph, result, vectors=vectors)
        day = self._selected_in(self._shown) or self._shown.days[0]
        with self._muted():
            self._map.selected = self._map.selected if self._selected_in(result) else day.date.isoformat()
            if self._drawn[0] is not findings or self._drawn[1] != self._moved:
                self._drawn = findings, self._moved
                offer(self.measure, [(title, name) for name, title in colourings(result).items()])
                self._paint()
                self._list.update(self._shown, findings, concerns)
                self._history.update(result)
        self._rule_out.description = f"Rule out {upper(self._weaker_word(day), result.language)} (X)"
        self._undo.disabled = not (self._earlier or result.history)
        self._arrange(True)

        today = pd.Timestamp(day.date)
        remarks = [(one.severity, self._worded(one.detail)) for one in findings[findings["date"] == today].itertuples()]
        remarks = remarks or [("warning", concern) for concern in concerns.loc[concerns["date"] == today, "concern"]]
        others = None
        if not is_frozen(result, day) and day.date not in result.pins:
            try:
                theme = self._day_controls.theme.value.strip() or None
                others = ladders.alternatives(graph, result, day.date, theme=theme, **self._sources)
                remarks += [] if len(others) else [("note", "No other pair fits this day.")]
            except CancelledError:
                pass
            except WordlabError as error:
                remarks.append(("note", self._worded(f"No alternatives: {error.marked}")))
        self._day_controls.update(result, day, remarks, others)
        if self._stock_fold.toggle.value:
            self._stock.value = self._stock_text(result)
        pinned = f" {counted(len(result.pins), 'day')} pinned." * bool(result.pins)
        return f"{result.describe()}{pinned} {tally(findings)} {counted(len(concerns), 'day')} to review."

    def _stock_text(self, calendar: Calendar) -> str:
        try:
            stock = self._once(ladders.stock, self.graph, calendar, **self._sources)
        except WordlabError as error:
            return escape(self._worded(error.marked))
        rules = (
            "with no word twice" if pd.isna(n) else f"if a word may return after {n} days" for n in stock["cooldown"]
        )
        lines = (f"<b>{good:,}</b> {rule}" for good, rule in zip(stock["good_days"], rules, strict=True))
        return "<br>".join(
            [f"Of the next {stock['days'][0]} days, a fair and plainly related pair is left for at most", *lines]
        )

    def _clear(self) -> None:
        self._arrange(False)

    def _arrange(self, has_result: bool) -> None:
        show(self._view, has_result)
        show(self._export, has_result)
        show(self._options, self._live is None)
        show(self._restart, self._live is not None or self._placed is not None)

    def _paint(self) -> None:
        calendar, findings = self._shown, self.findings
        if calendar and findings is not None and self.measure.value in colourings(calendar):
            faulty = {date.date() for date in findings.query("severity == 'error'")["date"]}
            self._map.paint(calendar, self.measure.value, changed=set(self._moved), error=faulty)


def _raise(error: Exception) -> None:
    raise error


def _with_days(calendar: Calendar) -> Calendar:
    if not calendar.days:
        raise WordlabError("The calendar has no days to edit. Schedule or load some.")
    return calendar


def _notes(shorter: Calendar, longer: Calendar) -> str:
    """The edits that lead from one to the other, if any do."""
    made = len(shorter.history)
    return ". ".join(edit.note for edit in longer.history[made:]) if longer.history[:made] == shorter.history else ""


def _undone(before: Calendar, after: Calendar) -> str:
    return f"Undone: {notes}." if (notes := _notes(after, before)) else "Back to the earlier calendar."


def _news(before: Calendar, after: Calendar, moved: list[dt.date]) -> str:
    if not (notes := _notes(before, after)):
        return "Nothing had to change."
    if len(after.vetoes) > len(before.vetoes) and not moved:
        return f"{notes}. Refill moves the days that have it."
    return f"{notes}: {listed(moved, 4)}." if moved and notes.startswith("Refill") else f"{notes}."
