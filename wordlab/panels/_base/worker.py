"""The half of a panel that works in the background, and says how that goes."""

from __future__ import annotations

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from wordlab._errors import CancelledError, WordlabError, collect_warnings, worded
from wordlab._runtime.work import progress
from wordlab.panels._base.controls import Fresh, asset, name_of, unfold
from wordlab.panels._base.document import Document

_BUSY_AFTER = 0.25  # seconds; quicker work would only flicker
Press = Callable[[], str | None]  # it may return what to tell the user


class StillTypingError(WordlabError):
    """The input is not wrong, only unfinished, so its message is no alarm."""


_MILD_ERRORS: dict[type, str] = {CancelledError: "cancelled", StillTypingError: "info"}


class Status(anywidget.AnyWidget):
    """The message lines, Undo and Redo. It brings the styles, and the handling of keys and clicks, of all panels."""

    _esm = asset("_base/manners.js") + asset("_base/status.js")
    _css = asset("_base/panel.css")
    panel = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)  # on the result, or on the work towards it
    kind = traitlets.Enum(["info", "busy", "warning", "error", "cancelled"], "info").tag(sync=True)
    fraction = traitlets.Float(None, allow_none=True).tag(sync=True)
    warnings = traitlets.List(traitlets.Unicode()).tag(sync=True)  # they last as long as the result
    notice = traitlets.Dict().tag(sync=True)  # on the last press: text, kind and, for a question, the label of yes
    steps = traitlets.Dict().tag(sync=True)  # what undo and redo would take back or do again

    def say(self, text: str, kind: str = "info", fraction: float | None = None) -> None:
        with self.hold_sync():
            self.text, self.kind, self.fraction = text, kind, fraction


class Worker(widgets.VBox):
    """One thread works out the document's result, then shows it, then makes the presses that have waited for it."""

    result = Fresh()

    def __init__(self) -> None:
        super().__init__()
        self.add_class("wordlab-panel")
        # The control of an option, or a phrase for it, where that is not the panel's attribute of the same name
        self._named: dict[str, widgets.Widget | str] = {}
        self._status = Status(panel=self.model_id)
        self._status.on_msg(lambda _, pressed, __: self._answer(pressed))
        self._failure: Exception | None = None  # of the work
        self._refusal: Exception | None = None  # of the last press
        self._on_yes: Press | None = None
        self._unfolded: set[str] = set()  # the messages whose controls have been shown
        self._said, self._first_answer = ("", "info"), ""
        self._in_hand = Document()  # the one that is being worked out, or is on show
        self._worked: tuple[Any, list[str]] | None = None  # its result and warnings
        self._to_compute = self._to_show = self._is_cancelled = False
        self._presses: deque[Press] = deque()
        self._lock, self._idle = threading.Lock(), threading.Event()
        self._idle.set()
        self._thread: threading.Thread | None = None

    def wait(self, timeout: float | None = None) -> Any:
        """Wait, for at most so many seconds, until the panel has caught up. Return `result`, or raise `error`."""
        if not self._settle(timeout):
            raise WordlabError(f"The panel is still working after {timeout} seconds. Wait longer, or cancel() it.")
        if self.error is not None:
            raise self.error
        return self.result

    def cancel(self) -> None:
        """Stop the work in hand, as the Cancel button does."""
        self._is_cancelled = True

    @property
    def error(self) -> Exception | None:
        """Why the last press was refused, or why there is no result."""
        return self._refusal or self._failure

    @property
    def message(self) -> str:
        """The text of the message lines."""
        status = self._status
        return " ".join(filter(None, [status.text, *status.warnings, status.notice.get("text")]))

    @property
    def _document(self) -> Document:
        raise NotImplementedError

    def _compute(self, document: Document) -> Any:
        raise NotImplementedError

    def _show(self, document: Document, result: Any) -> str:
        """Bring the view up to date, and return the message."""
        raise NotImplementedError

    def _clear(self) -> None:
        """Take down a result that the document no longer has."""

    # Asking for work

    def _refresh(self) -> None:
        self._request(lambda: setattr(self, "_to_compute", True))

    def _redraw(self) -> None:
        self._request(lambda: setattr(self, "_to_show", True))

    def _press(self, press: Press) -> None:
        """Do this once the result is on show. If it fails, the result stays."""
        self._request(partial(self._presses.append, press))

    def _request(self, note_down: Callable[[], object]) -> None:
        with self._lock:
            note_down()
            self._is_cancelled = False
            if not self._idle.is_set():
                return
            self._idle.clear()
        if "google.colab" in sys.modules:  # which shows no update from a thread
            self._work()
        else:
            threading.Thread(target=self._work, daemon=True).start()

    def _settle(self, timeout: float | None = None) -> bool:
        """Wait for the work, unless the caller is part of it, as an observer of `result` is."""
        return threading.current_thread() is self._thread or self._idle.wait(timeout)

    # Doing it

    def _work(self) -> None:
        self._thread = threading.current_thread()
        while True:
            with self._lock:
                if self._to_compute or self._to_show:
                    job = partial(self._update, self._to_compute)
                    self._to_compute = self._to_show = False
                elif self._presses:
                    job = partial(self._make_press, self._presses[0])
                else:
                    self._thread = None
                    return self._idle.set()
            try:
                job()
            except Exception as error:  # a press's or an observer's: in a thread, nobody else would see it
                self._refuse(error)

    @contextmanager
    def _busy(self, is_overtaken: Callable[[], bool]) -> Iterator[list[str]]:
        """Show the progress of the work in the block, let it be cancelled, and gather its warnings."""
        next_report = time.monotonic() + _BUSY_AFTER

        def say(label: str = "Working", fraction: float | None = None) -> None:
            self._status.say(f"{self._first_answer}{label}…", "busy", fraction)

        def report(label: str, done: int, total: int | None) -> None:
            nonlocal next_report
            if self._is_cancelled or is_overtaken():
                raise CancelledError("Cancelled.")
            if time.monotonic() > next_report:
                next_report = time.monotonic() + 0.1
                say(label, done / total if total else None)

        timer = threading.Timer(_BUSY_AFTER, say)  # some work, such as a first compile, reports no progress
        timer.start()
        try:
            with progress(report), collect_warnings() as warnings:
                yield warnings
        finally:
            timer.cancel()
            timer.join()
            self._first_answer = ""

    def _update(self, compute: bool) -> None:
        try:
            if compute:
                self._worked, self._in_hand = None, self._document
                with self._busy(lambda: self._to_compute) as warnings:
                    result = self._compute(self._in_hand)
                    if self._is_cancelled:
                        raise CancelledError("Cancelled.")
                    self._worked = result, warnings
            if self._worked is None:
                return
            result, warnings = self._worked
            with self._busy(lambda: self._to_compute or self._to_show) as more:
                message = self._show(self._in_hand, result)
        except Exception as error:
            if self._to_compute or (self._to_show and self._worked):
                return
            result, self._failure, self._status.warnings = None, error, []
            self._said = self._explained(error), _MILD_ERRORS.get(type(error), "error")
            self._clear()
        else:
            self._failure, self._said = None, (self._worded(message), "info")
            self._status.warnings = [self._worded(one) for one in dict.fromkeys(warnings + more)]
        self._status.say(*self._said)
        self.result = result

    def _answer_first(self, message: str) -> None:
        """Say what is known so far, while the work goes on."""
        self._first_answer = f"{message} "
        self._status.say(message, self._status.kind if self._status.kind == "busy" else "info")

    def _make_press(self, press: Press) -> None:
        self._tell("")
        try:
            with self._busy(lambda: False) as warnings:
                said = press()
        finally:
            self._presses.popleft()
            self._is_cancelled = False
            self._status.say(*self._said)
        if said or warnings:
            self._tell(said or "", list(dict.fromkeys(warnings)))

    # Messages

    def _tell(self, text: str, warnings: Iterable[str] = (), kind: str = "info") -> None:
        """Say how a press went, under the message on the result, until the next change."""
        text, kind = " ".join([text, *warnings]).strip(), "warning" if warnings else kind
        self._refusal = self._on_yes = None
        self._status.notice = {"text": self._worded(text), "kind": kind} if text else {}

    def _refuse(self, error: Exception) -> None:
        kind = "info" if type(error) in _MILD_ERRORS else "error"
        self._refusal, self._on_yes, self._status.notice = error, None, {"text": self._explained(error), "kind": kind}

    def _ask(self, question: str, yes: str, press: Press) -> None:
        """Make the press only if the button labelled `yes`, beside the question, is pressed before any other change."""
        self._on_yes, self._status.notice = press, {"text": question, "kind": "warning", "yes": yes}

    def _answer(self, pressed: str) -> None:
        if pressed in ("cancel", "again"):
            return self.cancel() if pressed == "cancel" else self._refresh()
        press = self._on_yes
        self._tell("")
        return self._press(press) if press and pressed == "yes" else None

    def _explained(self, error: Exception) -> str:
        if not isinstance(error, WordlabError):
            return f"Unexpected {type(error).__name__}: {error}. Call .wait() on the panel for the traceback."
        self._unfolded.discard(error.marked)
        return self._worded(error.marked)

    def _worded(self, message: str) -> str:
        """The message, with the panel's controls in place of Python's options. They are unfolded the first time."""

        def name(option: Any) -> str:
            control = self._named.get(option.name) or vars(self).get(option.name)
            if message not in self._unfolded:
                unfold(self, control)
            return name_of(option, control if option.name in self._named or not isinstance(control, str) else None)

        text = worded(message, name)
        self._unfolded |= {message} if text != message else set()
        return text[:1].upper() + text[1:] if message.startswith("`") else text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} panel>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Shown in place of the widget where there is no kernel.
        fallback = f"<p><em>Run this cell in JupyterLab to use the {type(self).__name__} panel.</em></p>"
        return {**super()._repr_mimebundle_(**options), "text/html": fallback}
