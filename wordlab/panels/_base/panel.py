"""A panel: a view of one document."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from wordlab._errors import CancelledError
from wordlab.panels._base.controls import is_muted, muted, put
from wordlab.panels._base.document import Document, History, Memory, Step, same
from wordlab.panels._base.worker import Press, Worker

_changing = threading.RLock()  # one for all panels, since those that share a picker change each other


class Panel(Worker):
    """It holds one document, from which its controls are drawn and its `result` is worked out.

    Each change, by a control, a press or a file, is a step in its one history. A subclass builds its controls, calls
    `_start`, and gives `_compute`, `_show` and `_clear`. They read the document, and never a control that is in it.

    Attributes
    ----------
    result
        What the panel shows; None before the first result, and after an error.
        It is a trait: ``panel.observe(callback, "result")`` calls back, in the panel's thread, on each new one.
    """

    def __init__(self) -> None:
        super().__init__()
        self._once, self._history = Memory(), History(Step(Document(), ""))
        self._controls: dict[str, widgets.Widget] = {}
        self._refused_edit: Exception | None = None

    def undo(self) -> None:
        """Take back the last change, as Undo and Ctrl+Z do."""
        self._in_turn(partial(self._move, back=True))

    def redo(self) -> None:
        """Make the change again that `undo` took back."""
        self._in_turn(partial(self._move, back=False))

    @property
    def _document(self) -> Document:
        return self._history.now

    def _start(self, controls: str, past: Sequence[tuple[str, dict[str, Any]]] = (), /, **held: Any) -> None:
        """Begin with a document of these controls, which are attributes, and of what else the panel holds.

        `past` has the notes and values of the steps that a given document has been through.
        """
        for name in controls.split():
            self._controls[name] = getattr(self, name)
            self._controls[name].observe(partial(self._take, name), "value")
        first = Document(**{name: one.value for name, one in self._controls.items()} | held)
        self._history = History(*(Step(first | values, note) for note, values in past or [("", {})]))
        self._draw(Document())
        self._refresh()

    def _watch(self, *controls: widgets.Widget, name: str = "value") -> None:
        """These only choose how the result is shown, so they are no part of the document."""
        for control in controls:
            control.observe(lambda _: None if is_muted() else self._redraw(), name)

    def _follow(self, document: Document, name: str) -> dict[str, Any]:
        """What else changes in the same step, now that the user has set the control of this name."""
        return {}

    def _arrange(self, document: Document) -> None:
        """Show the controls that apply to the document, and hide the others."""

    # Changes

    def _take(self, name: str, change: Any) -> None:
        if is_muted():
            return None
        control, values = self._controls[name], {name: change.new}
        label = getattr(control, "description", "")
        is_run = any(map(_is_being_moved, getattr(control, "parts", [control])))
        try:
            values |= self._follow(self._document | values, name)
        except Exception as error:  # ipywidgets would only log it
            with muted():
                put(control, getattr(self._document, name))
            return self._refuse(error)
        return self._change(f"Change “{label}”" if label else f"Change the {name}", values, name if is_run else None)

    def _change(self, note: str, values: dict[str, Any], run: str | None = None) -> None:
        """Make one step. One that changes nothing only does the work again, which reads any file afresh."""
        if self._is_cancelled and threading.current_thread() is self._thread:
            raise CancelledError("Cancelled.")
        with _changing:
            before = self._document
            if not same(before | values, before):
                self._history.add(Step(before | values, note), run)
                self._draw(before)
        self._tell("")
        self._refresh()

    def _fill_in(self, **values: Any) -> Document:
        """Add what `_compute` has found out to its document, in the same step. A later change is never overwritten."""
        with _changing:
            before, self._in_hand = self._in_hand, self._in_hand | values
            if self._document is before:
                self._history.done[-1] = self._history.done[-1]._replace(document=self._in_hand)
                self._draw(before)
        return self._in_hand

    def _edit(self, edit: Press) -> None:
        """A press that calls `_change`. If it fails, Undo takes back only the failure."""

        def press() -> str | None:
            try:
                return edit()
            except Exception as error:
                self._refused_edit = error
                raise

        self._press(press)

    def _in_turn(self, action: Callable[[], None]) -> None:
        """At once, though the result may not be ready, but never ahead of an earlier press."""
        return self._press(action) if self._presses else action()

    def _move(self, back: bool) -> None:
        failed, self._refused_edit = self._refused_edit, None
        if back and failed:
            return self._tell("The last change failed, so nothing had changed. Undo again for the one before.")
        with _changing:
            before, note = self._document, self._history.move(back)
            self._draw(before)
        if note is not None:
            self._tell(f"{'Undone' if back else 'Done again'}: {note}.", kind="step")
            self._refresh()
        return None

    def _draw(self, before: Document) -> None:
        history, document, self._refused_edit = self._history, self._document, None
        self._status.steps = {"undo": history.done[-1].note if len(history.done) > 1 else None} | {
            "redo": history.undone[-1].note if history.undone else None
        }
        with muted():
            for name, control in self._controls.items():
                if name not in vars(before) or getattr(before, name) is not getattr(document, name):
                    put(control, getattr(document, name))
            self._arrange(document)

    def _answer(self, pressed: str) -> None:
        return {"undo": self.undo, "redo": self.redo}.get(pressed, partial(super()._answer, pressed))()


def _is_being_moved(control: widgets.Widget) -> bool:
    """Whether this change is one key or one notch of many, from a browser."""
    return getattr(control, "continuous_update", False) and bool(getattr(control, "_property_lock", None))
